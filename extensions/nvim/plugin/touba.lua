if vim.g.loaded_touba then
  return
end
vim.g.loaded_touba = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('touba: this plugin needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

vim.filetype.add({ extension = { tb = 'touba' } })
vim.lsp.enable('touba')

vim.api.nvim_create_user_command('ToubaAudit', function()
  require('touba.audit').at_cursor()
end, { desc = "List the program's audit in the quickfix window" })

vim.api.nvim_create_user_command('ToubaBuildParser', function()
  require('touba.parser').build()
end, { desc = 'Build the tree-sitter parser for Touba' })

vim.api.nvim_create_user_command('ToubaClearTrace', function()
  require('touba.commands').clear_trace()
end, { desc = "Clear the runtime's refusals from the diagnostics" })

vim.api.nvim_set_hl(0, '@lsp.mod.external.touba', { default = true, italic = true, bold = true })
