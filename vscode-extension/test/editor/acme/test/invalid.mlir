// RUN: acme-opt %s --verify-diagnostics

func.func @too_far(%word: i32) -> i32 {
  // expected-error @below {{rotates by more bits than there are}}
  %0 = acme.rotate %word by 40
  return %0 : i32
}
