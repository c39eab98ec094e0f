-- What the plugin's commands and the server's code lenses do.
local M = {}

function M.clear_trace()
  local clients = vim.lsp.get_clients({ name = 'touba' })
  if #clients == 0 then
    vim.notify('touba: the server is not running', vim.log.levels.WARN)
  end
  for _, client in ipairs(clients) do
    client:exec_cmd({ title = 'Clear runtime refusals', command = 'touba.clearTrace' })
  end
end

---@param command lsp.Command its arguments are a URI, a position and the locations to list
---@param context { client_id: integer }
function M.show_references(command, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  local locations = command.arguments[3] --[[@as lsp.Location[] ]]
  local items = vim.lsp.util.locations_to_items(locations, client.offset_encoding)
  vim.fn.setqflist({}, ' ', { title = command.title, items = items })
  vim.cmd('botright copen')
end

return M
