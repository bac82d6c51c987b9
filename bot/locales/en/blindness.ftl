## When reflect cannot see

blind-new-file = I cannot see what the agent does. It now writes `{ $file }`, which I cannot read, and nothing new arrives in the logs that I know. Upgrade reflect, and run `reflect doctor`.
blind-database = I cannot see what the agent does. New messages arrive in `{ $file }` in a shape that I do not know. Upgrade reflect, and run `reflect doctor`.
blind-misread = I cannot see much of what the agent does. Records that I did not understand: { $skipped } of the latest { $total }, most of them in `{ $file }`. Upgrade reflect, and run `reflect doctor`.
blind-job = I cannot see what the agent does. The job `{ $job }` has run, but nothing new has arrived in the logs. Upgrade reflect, or set `sessions` if the logs have moved, and run `reflect doctor`.
blind-since = Since { $day } my silence does not mean that all is well. Until I can see again, no card turns stale and no fix is judged.
blind-always = My silence does not mean that all is well.
