-- What scenarios share. `go test ./extensions` runs each in a fresh Neovim that has the plugin on
-- its runtime path and touba-ls on PATH, in a copy of testdata/editors.
local M = {}

local patience_ms = 60000

-- Everything that the user was told.
M.messages = {}
vim.notify = function(message)
  table.insert(M.messages, message)
end

function M.equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('got %s\nwant %s'):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

function M.contains(text, part)
  if not text:find(part, 1, true) then
    error(('no %q in:\n%s'):format(part, text), 2)
  end
end

function M.wait(what, probe)
  if not vim.wait(patience_ms, probe, 10) then
    error(('timed out waiting for %s; messages: %s'):format(what, vim.inspect(M.messages)), 2)
  end
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), '\n')
end

-- Puts the cursor at the start of the first `text`.
function M.go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[\V\C]] .. text, 'c') > 0, 'no ' .. text)
end

function M.type(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

-- Opens a file and returns the client once it is attached.
function M.open(name)
  vim.cmd.edit(name)
  M.wait('the server', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
  return vim.lsp.get_clients({ bufnr = 0 })[1]
end

function M.health()
  vim.cmd.checkhealth('touba')
  M.wait('the health report', function()
    return vim.bo.filetype == 'checkhealth'
  end)
  local report = M.text()
  vim.cmd.bwipeout()
  return report
end

return M
