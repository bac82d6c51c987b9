-- A finding's `clues` become its `detection`. What the first version's detectors claimed is unproven until
-- today's have seen it too, and their patches and advice are drafted anew.

UPDATE findings SET body = json_set(body, '$.detection', json_object(
    'mistake', CASE json_extract(body, '$.clues.mistake')
        WHEN 'unmatched-glob' THEN 'known'
        WHEN 'failing-call' THEN 'retired'
        WHEN 'outage' THEN 'retired'
        WHEN 'blind-retry' THEN 'retired'
        WHEN 'shell-habit' THEN 'retired'
        ELSE json_extract(body, '$.clues.mistake') END,
    'support', iif(json_extract(body, '$.clues.mistake') = 'described', 'proven', 'unproven'),
    'subject', coalesce(json_extract(body, '$.clues.subject'), ''),
    'error', coalesce(json_extract(body, '$.clues.error'), ''),
    'diagnostics', json(iif(json_extract(body, '$.clues.mistake') = 'unmatched-glob', '["unmatched-glob"]', '[]')),
    'context', json(coalesce(json_extract(body, '$.clues.context'), '[]'))
)) WHERE json_type(body, '$.clues') = 'object';

UPDATE findings SET body = json_set(body, '$.detection.remedy', json_object(
    'kind', 'retired',
    'old', json_extract(body, '$.clues.rescue.old'),
    'new', json_extract(body, '$.clues.rescue.new')
)) WHERE json_type(body, '$.clues.rescue') = 'object';

UPDATE findings SET body = json_set(body, '$.opinion', json('{"unrelated":true}'))
WHERE json_extract(body, '$.clues.scattered');

UPDATE findings SET body = json_remove(body, '$.advice') WHERE json_extract(body, '$.clues.mistake') != 'described';
UPDATE findings SET body = json_remove(body, '$.clues');

UPDATE patches SET offered = 0 WHERE json_extract(body, '$.author') = 'detector';
