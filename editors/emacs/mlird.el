;;; mlird.el --- mlird for Eglot  -*- lexical-binding: t -*-

;; Load this file from your init file, after LLVM's mlir-mode if you use that.

(unless (fboundp 'mlir-mode)
  (define-derived-mode mlir-mode prog-mode "MLIR"
    "A plain mode for MLIR, for Eglot to attach to."
    (setq-local comment-start "// ")))

(add-to-list 'auto-mode-alist '("\\.\\(mlir\\|ttir\\|ttgir\\|fir\\)\\'" . mlir-mode))

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               ;; :trusted t lets every project that you open run its tool, plugins and RUN lines.
               ;; A chip, such as "gfx942", overrides that of .mlird.json.
               '(mlir-mode . ("mlird" :initializationOptions (:trusted :json-false :chip "")))))

(add-hook 'mlir-mode-hook #'eglot-ensure)
