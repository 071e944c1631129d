// REQUIRES: acme-gpu
// RUN: mlir-opt %s
