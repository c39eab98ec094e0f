local editor = require('editor')

vim.cmd.edit('triage.tb')
editor.equal({ vim.bo.filetype, vim.bo.shiftwidth, vim.bo.commentstring }, { 'touba', 4, '# %s' })

for text, group in pairs({ takes = 'toubaKeyword', ['give reply'] = 'toubaControl', customer = 'toubaString' }) do
  editor.go_to(text)
  editor.equal(vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 1), 'name'), group)
end

vim.cmd.help('ToubaBuildParser')
editor.contains(vim.api.nvim_buf_get_name(0), 'touba.txt')
