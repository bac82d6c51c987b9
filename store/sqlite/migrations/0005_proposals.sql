-- What the model proposed for a finding was spread over its opinion and the patch on offer. It becomes one record.
UPDATE findings SET body = json_set(body, '$.proposal', json_object(
    'author', 'model',
    'patch', json((
        SELECT body FROM patches WHERE finding = findings.id AND offered AND json_extract(body, '$.author') = 'model'
    )),
    'cause', json(iif(json_type(body, '$.opinion.cause') = 'object', json_object(
        'blame', iif(json_extract(body, '$.opinion.cause.is_wrong'), 'wrong', 'ignored'),
        'file', json_extract(body, '$.opinion.cause.file'),
        'line', 0,
        'text', json_extract(body, '$.opinion.cause.quote')
    ), NULL)),
    'needs_repair', json(iif(json_extract(body, '$.opinion.repair') != '', 'true', 'false')),
    'denies_cause', json(iif(json_extract(body, '$.opinion.denies_cause'), 'true', 'false')),
    'is_scattered', json(iif(json_extract(body, '$.opinion.unrelated'), 'true', 'false'))
)) WHERE json_type(body, '$.consulted_at') = 'array' OR json_extract(body, '$.opinion.unrelated');

UPDATE findings SET body = json_set(body, '$.proposal.advice', json_object(
    'key', 'advice-by-model',
    'values', json_object(
        'reason', coalesce(json_extract(body, '$.opinion.repair'), json_extract(body, '$.opinion.why_no_patch'))
    )
)) WHERE coalesce(json_extract(body, '$.opinion.repair'), json_extract(body, '$.opinion.why_no_patch')) IS NOT NULL;

UPDATE findings SET body = json_remove(
    body, '$.opinion.cause', '$.opinion.denies_cause', '$.opinion.repair', '$.opinion.why_no_patch', '$.opinion.unrelated'
);

UPDATE findings SET body = json_set(body, '$.rehearsals', json_array(json_extract(body, '$.rehearsal')))
WHERE json_type(body, '$.rehearsal') = 'object';
DELETE FROM state WHERE key GLOB 'rehearsal''s choice for *';
