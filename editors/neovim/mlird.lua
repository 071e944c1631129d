-- mlird for Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/.

vim.filetype.add({ extension = { mlir = "mlir", ttir = "mlir", ttgir = "mlir", fir = "mlir" } })

vim.lsp.config("mlird", {
  cmd = { "mlird" },
  filetypes = { "mlir" },
  root_markers = { ".mlird.json", ".git" },
  -- true lets every project that you open run its tool, plugins and RUN lines.
  init_options = { trusted = false },
  -- A chip, such as "gfx942", overrides that of .mlird.json.
  settings = { mlird = { chip = "" } },
})
vim.lsp.enable("mlird")
