if vim.b.did_indent then
  return
end
vim.b.did_indent = 1

vim.bo.autoindent = true
vim.bo.indentexpr = "v:lua.require'touba.indent'.of_line(v:lnum)"
vim.bo.indentkeys = '!^F,o,O,0=else,0=case'
vim.b.undo_indent = 'setlocal autoindent< indentexpr< indentkeys<'
