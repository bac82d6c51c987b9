## What the model said, and what code made of it

title-repeated-request = You had to say it again: `{ $subject }`
diagnosis-repeated-request = You made this correction in several sessions, in much the same words.
odds-lower-guess = One band lower, because the model is not sure of the cause.
stats-prompts = Known so far: patch prompts { $patches }, and about { $prompt_tokens } tokens in all prompts. The rest is room for replies and for the findings that they name.
report-remarks = What the model said and code did not take
remark-citation = A citation for "{ $title }" was dropped, since the cited line does not say `{ $quote }`.
remark-no-act = "{ $title }" was not counted, since it cites no new act of the agent's.
remark-noticed = Code counts this one, so the model's citations were not added. It noted: { $text }
remark-broken-part = A part of a reply was not valid JSON, and was dropped.
remark-cause = The model named a causing line, but its quote does not point to one line of that file.
remark-ordinary = The model calls it ordinary work, but you have seen it already, so it stays open: { $reason }
remark-miscited = On a closer look, the model took back citations that do not show this mistake: { $count }.
remark-miscited-kept = The model doubts some occurrences ({ $count }). They stay, since code counted them or you have seen the count.
remark-split = The model would split off "{ $title }", but gave no new title or no proper part of the occurrences.
remark-merge = The model would merge it with "{ $title }". They stay apart, since you have decided on that one.
remark-spent = A question waits for the next run, since the time or the tokens ran out.
remark-side-effect = The model's fix was dropped, since it does more than end the mistake: { $text }
advice-model-refused = The model's fix was dropped, since it did more than end this mistake. Tap Edit to write a rule of your own.
advice-rule-is-there = `{ $file }` holds this rule by now. If you put it there, tap Already handled.
model-spent = The model was not asked, since its time or today's `nightly_tokens` would not suffice.
card-loosens = ⚠️ This changes a line that forbids something or asks for your consent, and may loosen it.
card-override = ⚠️ This says `{ $words }`. Unless it forbids that, it loosens a safeguard.
reply-unusable = The model's reply could not be used: { $fault ->
    [citations] no citation held.
    [missing] it left out a pattern that it was asked about.
    [verdict] it lacks a verdict or a diagnosis.
    [fields] its patch is incomplete.
    [file] its patch is for a file that may not be changed.
    [nothing] its patch adds nothing new.
    [anchor] the text that its patch replaces is not in the file exactly once.
    [tried] its patch was tried before.
    [unfit] its patch is too long for the file, or holds what may not be written there.
    [repair] it gives a patch where only a repair helps.
    [innocent] its patch changes a line that is not the cause.
    [rewritten] its patch adds a rule to a file that the agent rewrites.
    [job] its patch leaves the job's wrong order in place.
    [credential] its patch passes a credential.
    [personal] its patch holds a personal detail.
    [foreign] it names a program, a path or an address from an untrusted source.
    [copied] it copies a tool's output.
   *[json] it is not the JSON that was asked for.
}
