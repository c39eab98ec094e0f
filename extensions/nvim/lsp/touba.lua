---@type vim.lsp.Config
return {
  cmd = { 'touba-ls', 'serve' },
  filetypes = { 'touba' },
  root_markers = { 'touba.project.json', 'touba.package.json', '.git' },
  commands = {
    ['touba.showMap'] = require('touba.audit').at_lens,
    ['touba.showReferences'] = require('touba.commands').show_references,
  },
}
