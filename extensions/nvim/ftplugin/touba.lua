if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

-- Touba accepts four spaces for each level, and nothing else.
vim.bo.expandtab = true
vim.bo.shiftwidth = 4
vim.bo.softtabstop = 4
vim.bo.commentstring = '# %s'
vim.bo.comments = ':#'
-- A statement must stay on one line.
vim.opt_local.formatoptions:remove('t')
vim.wo[0][0].foldmethod = 'indent'
vim.wo[0][0].foldlevel = 99

vim.b.undo_ftplugin = 'setlocal expandtab< shiftwidth< softtabstop< commentstring< comments< formatoptions<'
  .. ' foldmethod< foldexpr< foldlevel< | call v:lua.vim.treesitter.stop()'

require('touba.parser').attach()
require('touba.server').warn_if_missing()
