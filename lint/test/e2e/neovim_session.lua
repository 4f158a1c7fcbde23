-- Types a fault into the buffer, prints its diagnostics, and mends it. Nothing is saved.
local function wait_until_shown(is_shown)
  return vim.wait(120000, function() return (#vim.diagnostic.get(0) > 0) == is_shown end, 20)
end

local _, problem = pcall(function()
  vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.fn.readfile("faulty.txt"))
  wait_until_shown(true)
  for _, diagnostic in ipairs(vim.diagnostic.get(0)) do
    local code = diagnostic.code or diagnostic.user_data.lsp.code
    io.stdout:write(("%d %s %s\n"):format(diagnostic.lnum + 1, diagnostic.source, code))
  end
  vim.api.nvim_buf_set_lines(0, 4, 5, true, { "float *data; cudaMalloc(&data, 128);" })
  io.stdout:write(wait_until_shown(false) and "cleared\n" or "still shown\n")
end)
io.stderr:write(problem or "")
vim.cmd("qall!")
