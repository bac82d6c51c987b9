## Rehearsal

button-rehearse = 🎭 Rehearse
rehearsal-working = Rehearsing the patch. The card will show the counts.
rehearsal-not-due = There is nothing new to rehearse in this patch.
rehearsal-unfinished = The rehearsal ran out of time or tokens. The patch stays as it is.
rehearsal-overtaken = The patch was changed or decided before its rehearsal ended, so the counts were not kept.
rehearsal-shows-nothing = The rehearsal shows nothing either way: `{ $model }` did not make the mistake, or gave too few usable calls.
rehearsal-escalated = The mistake survived a milder patch, so this is the next step.
progress-rehearsing = Rehearsing the patches
stats-rehearsal = Of those tokens, at most { $rehearsal_tokens } are for rehearsals (findings: { $rehearsals }).
dry-run-rehearsal = Among them are the rehearsals' prompts (findings: { $rehearsals }).
