// RUN: %acme-opt %s
