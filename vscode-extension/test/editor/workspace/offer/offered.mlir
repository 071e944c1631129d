// RUN: acme-opt %s

acme.forbidden
