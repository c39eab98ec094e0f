-- :checkhealth touba
local parser = require('touba.parser')
local server = require('touba.server')

local M = {}

local version_timeout_ms = 20000

local function check_server()
  local program = server.program()
  if not program then
    return vim.health.info('Your configuration starts the server from a function')
  elseif vim.fn.executable(program) == 0 then
    return vim.health.error(program .. ' was not found', server.remedy)
  end
  local path = vim.fn.exepath(program)
  local started, process = pcall(vim.system, { path, 'version' }, { text = true })
  local result = started and process:wait(version_timeout_ms) or { stderr = tostring(process) }
  if result.code == 0 and vim.startswith(result.stdout, 'touba-ls ') then
    vim.health.ok(('%s (%s)'):format(vim.trim(result.stdout), path))
  else
    vim.health.error(('%s does not run as touba-ls: %s'):format(path, result.stderr), server.remedy)
  end
end

local function check_parser()
  local remedy = 'Run :ToubaBuildParser, which needs a C compiler'
  if not parser.load() then
    vim.health.warn('The parser is not built, so highlighting is plainer', remedy)
  elseif parser.is_stale() then
    vim.health.warn('The parser is older than the grammar', remedy)
  else
    vim.health.ok('The parser is built')
  end
end

function M.check()
  vim.health.start('Language server')
  check_server()
  vim.health.start('Tree-sitter')
  check_parser()
end

return M
