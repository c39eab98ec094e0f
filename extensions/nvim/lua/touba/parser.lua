-- Builds the tree-sitter parser from the repository's grammar folder, and starts it in buffers.
local M = {}

local this_file = assert(vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)))
local grammar = vim.fs.normalize(this_file .. '/../../../../../grammar')

-- The queries are installed with the parser, so that an update of the plugin cannot set them apart.
local home = vim.fs.normalize(vim.fn.stdpath('data') .. '/touba')
local library = home .. '/parser/touba.so'

---@return string[]
local function sources()
  return vim.fn.globpath(grammar, 'src/*.c', true, true)
end

---@return string[]
local function queries()
  return vim.fn.globpath(grammar, 'queries/*.scm', true, true)
end

---@return boolean # whether a parser is there to use
function M.load()
  if vim.uv.fs_stat(library) and not vim.list_contains(vim.api.nvim_list_runtime_paths(), home) then
    vim.opt.runtimepath:append(home)
  end
  return vim.treesitter.language.add('touba') == true
end

---@return boolean # whether the grammar has changed since the parser was built
function M.is_stale()
  local built = vim.fn.getftime(library)
  return built >= 0
    and vim.iter(vim.list_extend(sources(), queries())):any(function(path)
      return vim.fn.getftime(path) > built
    end)
end

--- Gives the current buffer tree-sitter highlighting and folds, if there is a parser.
function M.attach()
  if M.load() then
    vim.treesitter.start()
    vim.wo[0][0].foldexpr = 'v:lua.vim.treesitter.foldexpr()'
    vim.wo[0][0].foldmethod = 'expr'
  end
end

---@return string? problem
local function install()
  local compiler = vim.split(vim.env.CC or 'cc', ' ', { trimempty = true })
  if vim.fn.executable(compiler[1]) == 0 then
    return ('the C compiler %s was not found; install one, or name it in $CC'):format(compiler[1])
  elseif #sources() == 0 then
    return ('there is no grammar in %s; install the whole repository'):format(grammar)
  end
  vim.fn.mkdir(vim.fs.dirname(library), 'p')
  -- Overwriting a library that a running Neovim has loaded would crash it.
  local fresh = library .. '.new'
  local flags = { '-O2', '-shared', '-fPIC', '-I', grammar .. '/src', '-o', fresh }
  local result = vim.system(vim.iter({ compiler, flags, sources() }):flatten():totable()):wait()
  if result.code ~= 0 then
    return result.stderr
  end
  local _, problem = vim.uv.fs_rename(fresh, library)
  if problem then
    return problem
  end
  vim.fn.mkdir(home .. '/queries/touba', 'p')
  for _, query in ipairs(queries()) do
    vim.fn.writefile(vim.fn.readfile(query), home .. '/queries/touba/' .. vim.fs.basename(query))
  end
  return nil
end

function M.build()
  local replaces = vim.uv.fs_stat(library) ~= nil
  local problem = install()
  if problem then
    vim.notify('touba: cannot build the parser: ' .. problem, vim.log.levels.ERROR)
  elseif replaces then
    vim.notify('touba: rebuilt the parser; restart Neovim to use it')
  else
    for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
      if vim.bo[buffer].filetype == 'touba' then
        vim.api.nvim_buf_call(buffer, M.attach)
      end
    end
    vim.notify('touba: built the parser')
  end
end

return M
