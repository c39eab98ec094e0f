-- Indentation from the lines above. In Touba it carries meaning, so a line that already stands
-- at a possible level stays there: `gg=G` must never move a statement into another block.
local M = {}

local step = 4

---@param lnum integer
---@return string # the line without its indentation and its comment
local function code(lnum)
  return vim.trim((vim.fn.getline(lnum):gsub('#.*', '')))
end

---@param lnum integer
---@return integer # the nearest line above that holds code, or 0
local function above(lnum)
  repeat
    lnum = lnum - 1
  until lnum == 0 or code(lnum) ~= ''
  return lnum
end

---@param lnum integer
---@param pattern string a very magic Vim pattern
---@return boolean
local function starts(lnum, pattern)
  return vim.fn.match(code(lnum), [[\C\v^(]] .. pattern .. ')') == 0
end

---@param lnum integer
---@return integer # the line whose block holds lnum, or 0
local function header(lnum)
  local level = vim.fn.indent(lnum)
  repeat
    lnum = above(lnum)
  until lnum == 0 or vim.fn.indent(lnum) < level
  return lnum
end

--- Any word may name a field or an enum member, so no word is a keyword there.
---@param lnum integer
---@return boolean
local function is_member(lnum)
  while lnum > 0 and vim.fn.indent(lnum) > 0 do
    lnum = above(lnum)
  end
  return starts(lnum, '(type|enum)>')
end

---@param lnum integer
---@return 'needs'|'allows'|'ends'|nil # what the line does about a block
local function block_role(lnum)
  if vim.fn.indent(lnum) == 0 then
    return starts(lnum, '(type|enum|function|tool|skill|agent|strategy|trigger|limits)>') and 'needs' or nil
  elseif is_member(lnum) then
    return nil
  elseif starts(lnum, '(do|limits|if|else|match|case|for|while|parallel|on +(failure|expired|rejected))>') then
    return 'needs'
  elseif starts(lnum, [[(show|ask|human\.\l+|\u\w*)$]]) then
    return 'allows'
  elseif starts(lnum, '(give|stop)>') then
    return 'ends'
  elseif starts(lnum, 'into>') then
    -- Only an approval goes on after its result, with `on rejected` or `on expired`.
    return not starts(header(lnum), [[human\.]]) and 'ends' or nil
  end
  return nil
end

--- The nearest line that starts with `pattern` among those that lnum could continue.
---@param lnum integer
---@param pattern string
---@return integer?
local function open_line(lnum, pattern)
  local limit = vim.fn.indent(lnum)
  repeat
    lnum = above(lnum)
    if lnum > 0 and vim.fn.indent(lnum) <= limit then
      if starts(lnum, pattern) then
        return lnum
      end
      limit = vim.fn.indent(lnum) - 1
    end
  until lnum == 0 or limit < 0
  return nil
end

---@param lnum integer
---@return integer # columns, or -1 to leave the line alone
function M.of_line(lnum)
  local previous = above(lnum)
  if previous == 0 then
    return 0
  elseif vim.fn.getline(lnum):match('^%s*#') then
    return -1
  end

  local sibling = starts(lnum, 'else>') and open_line(lnum, '(else +)?if>')
    or starts(lnum, 'case>') and open_line(lnum, '(case|match)>')
  if sibling and not is_member(lnum) then
    return vim.fn.indent(sibling) + (starts(sibling, 'match>') and step or 0)
  end

  local level, role = vim.fn.indent(previous), block_role(previous)
  local deepest = (role == 'needs' or role == 'allows') and level + step or level
  if role == 'needs' then
    return deepest
  elseif code(lnum) ~= '' then
    return math.min(math.floor(vim.fn.indent(lnum) / step + 0.5) * step, deepest)
  end
  return role == 'ends' and level - step or deepest
end

return M
