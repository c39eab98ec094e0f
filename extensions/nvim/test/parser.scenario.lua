local editor = require('editor')

editor.contains(editor.health(), 'The parser is not built')
vim.cmd.edit('triage.tb')
vim.cmd.ToubaBuildParser()
editor.contains(table.concat(editor.messages), 'built the parser')

assert(not vim.treesitter.get_parser():parse()[1]:root():has_error())
for text, capture in pairs({ takes = 'keyword', customer = 'string', ReplyInstruction = 'type' }) do
  editor.go_to(text)
  editor.contains(table.concat(vim.treesitter.get_captures_at_cursor(), ' '), capture)
end

editor.go_to('tool ReadTicket')
editor.type('zc')
editor.equal(vim.fn.foldclosed('.'), vim.fn.line('.'))
editor.contains(vim.fn.getline(vim.fn.foldclosedend('.')), 'requires network')
editor.contains(editor.health(), 'OK The parser is built')
