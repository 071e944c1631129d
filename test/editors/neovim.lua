-- Uses editors/neovim/mlird.lua as a user would. Run it from the root of the checkout, with `nvim -l`.

-- Only a broken server makes a test wait this long.
local patience_ms = 60000

dofile("editors/neovim/mlird.lua")

local function wait_for(what, condition)
  local result
  local function holds()
    result = condition()
    return result
  end
  assert(vim.wait(patience_ms, holds, 20), "there is no " .. what)
  return result
end

local function open(path)
  vim.cmd.edit({ path, bang = true })
  wait_for("server", function()
    return vim.lsp.get_clients({ bufnr = 0, name = "mlird" })[1]
  end)
  return vim.api.nvim_get_current_buf()
end

local function open_in_new_project(files, name)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  for file, text in pairs(files) do
    vim.fn.writefile(vim.split(text, "\n"), folder .. "/" .. file)
    vim.fn.setfperm(folder .. "/" .. file, "rwx------")
  end
  return open(folder .. "/" .. name)
end

local function go_to(text)
  assert(vim.fn.search([[\V]] .. text, "cw") > 0, "the buffer lacks " .. text)
end

local function holds(buffer, text)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n"):find(text, 1, true)
end

local function wait_for_diagnostic(text)
  return wait_for("diagnostic with " .. text, function()
    return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
      return diagnostic.message:find(text, 1, true)
    end)
  end)
end

local function run_code_action(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == title
    end,
  })
end

local failed = false

local function test(name, body)
  local passed, problem = pcall(body)
  io.stdout:write(passed and "ok: " .. name or "FAILED: " .. name .. ": " .. problem, "\n")
  failed = failed or not passed
  vim.cmd("silent! %bwipeout!")
end

test("a verifier error shows, and goes once it is mended", function()
  open("examples/swizzle.mlir")
  local diagnostic = wait_for_diagnostic("but got 'si32'")
  go_to("amdgpu.swizzle_bitmode")
  assert(diagnostic.lnum == vim.fn.line(".") - 1 and diagnostic.severity == vim.diagnostic.severity.ERROR)
  vim.cmd("silent %substitute/si32/i32/g")
  wait_for("end to the error", function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) == 0
  end)
end)

test("a hover has TableGen's documentation", function()
  local source = open("examples/inlining.mlir")
  go_to("arith.addi")
  vim.lsp.buf.hover()
  local window = wait_for("hover", function()
    return vim.b[source].lsp_floating_preview
  end)
  assert(holds(vim.api.nvim_win_get_buf(window), "The `addi` operation takes two operands"))
end)

test("a preview opens as a diff, and follows edits", function()
  local source = open("examples/inlining.mlir")
  go_to("func.call @far_lane")
  run_code_action("Preview: inline this call")
  wait_for("diff", function()
    return vim.bo.filetype == "diff"
  end)
  assert(holds(0, "-  %other = call @far_lane") and holds(0, "swizzle_bitmode %row 31 0 1"))

  vim.api.nvim_buf_call(source, function()
    vim.cmd("silent %substitute/31 0 1/31 0 2/")
  end)
  wait_for("new diff", function()
    vim.cmd("silent checktime")
    return holds(0, "swizzle_bitmode %row 31 0 2")
  end)
end)

test("the chip reaches the server", function()
  vim.lsp.config("mlird", { settings = { mlird = { chip = "gfx942" } } })
  local kernel = "func.func @f(%a: i32) -> i32 {\n  %b = amdgpu.permlane_swap %a 16 : i32\n  return %b : i32\n}"
  open_in_new_project({ [".mlird.json"] = "{}", ["a.ttgir"] = kernel }, "a.ttgir")
  wait_for_diagnostic("gfx942")
end)

test("a project's tool runs only with trust", function()
  local project = {
    [".mlird.json"] = '{"optTool": "./tool"}',
    ["tool"] = "#!/bin/sh\necho '<stdin>:1:1: error: the tool ran' >&2\nexit 1",
    ["a.mlir"] = '"own.op"() : () -> ()',
  }
  open_in_new_project(project, "a.mlir")
  wait_for_diagnostic("not trusted")
  vim.lsp.config("mlird", { init_options = { trusted = true } })
  open_in_new_project(project, "a.mlir")
  wait_for_diagnostic("the tool ran")
end)

vim.cmd(failed and "cquit" or "quitall!")
