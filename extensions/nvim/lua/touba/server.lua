-- The touba-ls program that the LSP configuration names.
local M = {}

M.remedy = "Put touba-ls on PATH, or name it: vim.lsp.config('touba', { cmd = { '/path/to/touba-ls', 'serve' } })"

---@return string? # nil when the user starts the server from a function
function M.program()
  local cmd = vim.lsp.config.touba.cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

--- Neovim only logs a missing server, which leaves the user with a silent editor.
function M.warn_if_missing()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    vim.notify_once(('touba: %s was not found. %s'):format(program, M.remedy), vim.log.levels.WARN)
  end
end

return M
