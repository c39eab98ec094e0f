local editor = require('editor')

editor.use(vim.env.TOUBA_TRACED_PROJECT)
editor.open('src/help/desk.tb')
local function refusals()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.INFO })
end
editor.wait('the refusal', function()
  return #refusals() == 1
end)
editor.equal(refusals()[1].code, 'SecretReadGrantMissing')
vim.cmd.ToubaClearTrace()
editor.wait('the refusal to clear', function()
  return #refusals() == 0
end)

editor.run_lens('crossed once')
editor.equal(editor.text(), 'src/help/desk.tb|32 col 9-15| Screen')
