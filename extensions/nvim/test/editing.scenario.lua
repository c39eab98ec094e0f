local editor = require('editor')

local client = editor.open('triage.tb')

vim.lsp.inlay_hint.enable()
editor.wait('the hint after `into ticket`', function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
    return hint.inlay_hint.position.line == 31 and hint.inlay_hint.label == ': Ticket (external)'
  end)
end)

editor.go_to('ticket\\n            into reply')
editor.wait('the external style', function()
  vim.cmd.redraw()
  return vim.iter(vim.inspect_pos().semantic_tokens):any(function(mark)
    return mark.opts.hl_group == '@lsp.mod.external.touba'
  end)
end)
editor.equal(vim.api.nvim_get_hl(0, { name = '@lsp.mod.external.touba' }).italic, true)

editor.type('grn<C-u>complaint<CR>')
editor.shows('into complaint\n        DraftReply\n            with instruction as complaint\n')

local formatted = editor.text()
vim.cmd([[%substitute/    /  /g | %substitute/ as /   as /]])
vim.lsp.buf.format({ timeout_ms = 60000 })
editor.equal(editor.text(), formatted)

vim.lsp.completion.enable(true, client.id, 0)
editor.go_to('into complaint')
editor.complete('oRevi', 'ReviewTicket')
editor.shows('        ReviewTicket\n            with ticket as complaint\n            into ')
editor.shows('    uses ReviewTicket\n')
