export-no-file = Left out: `{ $sha }`. That folder has no `{ $file }`, and one with only the fix would wipe the rest at the next deploy. If a deploy should bring that file, copy it there whole.
