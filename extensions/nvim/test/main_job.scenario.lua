local editor = require('editor')

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

editor.open('triage.tb')
editor.wait('the diagnostic', function()
  return #errors() > 0
end)
editor.equal(#errors(), 1)
local refusal = errors()[1]
editor.equal(refusal.code, 'IncompatibleExpressionType')
local underlined = vim.api.nvim_buf_get_text(0, refusal.lnum, refusal.col, refusal.end_lnum, refusal.end_col, {})
editor.equal(underlined, { 'ticket' })

vim.api.nvim_win_set_cursor(0, { refusal.lnum + 1, refusal.col })
editor.type('K')
editor.wait('the hover', function()
  return vim.b.lsp_floating_preview ~= nil
end)
local hover = editor.text(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))
editor.contains(hover, 'Ticket')
editor.contains(hover, 'ReplyInstruction')

vim.ui.select = function(items, _, choose)
  choose(items[1], 1)
end
editor.type('gra')
editor.wait('the error to clear', function()
  return #errors() == 0
end)
editor.contains(editor.text(), 'uses ReviewTicket')
editor.contains(editor.text(), 'ReviewTicket\n            with ticket as ticket')
