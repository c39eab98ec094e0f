-- Puts the server's audit in the quickfix list.
local M = {}

---@class touba.Warning
---@field code string
---@field message string
---@field location lsp.Location
---@field reason? string that of the directive that allows it

---@class touba.Flow
---@field from string
---@field to string
---@field input? string
---@field approval? string
---@field location lsp.Location

---@class touba.Entry
---@field reference string
---@field kind string
---@field name string
---@field location lsp.Location
---@field needs { kind: string, name: string, status: string }[]
---@field nodes { id: string, name: string, detail: string, location: lsp.Location }[]
---@field edges touba.Flow[]
---@field warnings touba.Warning[]

---@class touba.Program
---@field errors integer
---@field entries touba.Entry[]
---@field allowed touba.Warning[]

---@alias touba.Row { location: lsp.Location, text: string, type?: string }

---@param flow touba.Flow
---@param names table<string, string> by the id of a node
---@return string
local function describe(flow, names)
  local input = flow.input and 'as ' .. flow.input or "by an agent's choice"
  local approval = flow.approval and ', behind ' .. names[flow.approval] or ''
  return ('%s -> %s, %s%s'):format(names[flow.from], names[flow.to], input, approval)
end

---@param entry touba.Entry
---@return touba.Row[]
local function entry_rows(entry)
  local needs = vim.tbl_map(function(need)
    local words = need.kind .. ' ' .. need.name
    return need.status == 'refused' and words .. ' (refused)' or words
  end, entry.needs)
  local needed = #needs > 0 and table.concat(needs, ', ') or 'nothing'
  local heading = ('%s %s needs %s'):format(entry.kind, entry.name, needed)
  local rows, names = { { location = entry.location, text = heading } }, {}
  for _, warning in ipairs(entry.warnings) do
    table.insert(rows, { location = warning.location, text = warning.code .. ': ' .. warning.message, type = 'W' })
  end
  for _, node in ipairs(entry.nodes) do
    names[node.id] = node.name
    table.insert(rows, { location = node.location, text = ('%s (%s)'):format(node.name, node.detail) })
  end
  for _, flow in ipairs(entry.edges) do
    table.insert(rows, { location = flow.location, text = describe(flow, names) })
  end
  return rows
end

---@param program touba.Program
---@param selected? string the reference of the entry that comes first
---@return touba.Row[]
local function program_rows(program, selected)
  local first, rest = {}, {}
  for _, entry in ipairs(program.entries) do
    vim.list_extend(entry.reference == selected and first or rest, entry_rows(entry))
  end
  for _, allowed in ipairs(program.allowed) do
    local text = ('%s is allowed because %s'):format(allowed.code, allowed.reason)
    table.insert(rest, { location = allowed.location, text = text, type = 'N' })
  end
  return vim.list_extend(first, rest)
end

---@param rows touba.Row[]
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return vim.quickfix.entry[]
local function to_items(rows, encoding)
  local locations = vim.tbl_map(function(row)
    return row.location
  end, rows)
  -- One call reads each file once, but sorts what it gives.
  local placed = {}
  for _, item in ipairs(vim.lsp.util.locations_to_items(locations, encoding)) do
    placed[item.user_data] = item
  end
  return vim.tbl_map(function(row)
    return vim.tbl_extend('force', placed[row.location], { text = row.text, type = row.type })
  end, rows)
end

---@param client vim.lsp.Client
---@param place lsp.TextDocumentPositionParams
local function request(client, place)
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('touba/audit', place, function(problem, report)
    local program = report and report.programs[1] ---@type touba.Program?
    if not program then
      return vim.notify('touba: no audit: ' .. (problem and problem.message or 'unknown file'), vim.log.levels.WARN)
    end
    if #program.entries == 0 then
      return vim.notify('touba: this program has no trigger, strategy or agent')
    end
    local items = to_items(program_rows(program, report.selected), client.offset_encoding)
    local title = program.errors > 0 and 'Touba audit (of sources with errors)' or 'Touba audit'
    vim.fn.setqflist({}, ' ', { title = title, items = items })
    vim.cmd('botright copen')
  end)
end

function M.at_cursor()
  local client = vim.lsp.get_clients({ name = 'touba', bufnr = 0 })[1]
  if not client then
    return vim.notify('touba: the server is not attached to this buffer', vim.log.levels.WARN)
  end
  request(client, vim.lsp.util.make_position_params(0, client.offset_encoding))
end

---@param command lsp.Command its arguments are a URI and a position
---@param context { client_id: integer }
function M.at_lens(command, context)
  local uri = command.arguments[1] --[[@as string]]
  local position = command.arguments[2] --[[@as lsp.Position]]
  request(assert(vim.lsp.get_client_by_id(context.client_id)), { textDocument = { uri = uri }, position = position })
end

return M
