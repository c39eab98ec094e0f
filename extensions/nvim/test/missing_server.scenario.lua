local editor = require('editor')

editor.contains(editor.health(), 'OK touba-ls ')

vim.env.PATH = ''
vim.cmd.edit('triage.tb')
vim.cmd.edit('other.tb')
editor.equal(#editor.messages, 1)
editor.contains(editor.messages[1], 'touba-ls was not found. Put touba-ls on PATH')
editor.contains(editor.health(), 'ERROR touba-ls was not found')
