#include "amdgpu/features/Amdgpu.h"
#include "test/unit/support/Fixture.h"

#include "llvm-c/Disassembler.h"
#include "llvm-c/Target.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

amdgpu::LaneMap lanes(StringRef op, unsigned waveSize = 64) {
  Fixture fixture(("func.func @f(%v: i32) {\n  %one = arith.constant 1 : i32\n"
                   "  %two = arith.addi %one, %one : i32\n  %c32 = arith.constant 32 : i32\n$0  " +
                   op + " : i32\n  return\n}")
                      .str());
  auto found = fixture.ask(amdgpu::lanesAt, fixture.cursor(), waveSize);
  return found ? found->map : amdgpu::LaneMap();
}

std::string sources(const amdgpu::LaneMap &map) {
  constexpr std::array words{"old", "zero", "?"};
  std::string out;
  for (const amdgpu::Lane &lane : map.lanes)
    out += (lane.source ? std::to_string(*lane.source) : words[size_t(lane.otherwise)]) + " ";
  return out;
}

std::string dpp(StringRef kind, unsigned waveSize = 64) {
  return sources(lanes("%r = amdgpu.dpp %v %v " + kind.str(), waveSize));
}

/// What the disassembler's words for a swizzle mean, by LLVM's guide to AMDGPU modifiers.
unsigned sourceByWords(StringRef instruction, unsigned lane) {
  llvm::SmallVector<StringRef> words;
  instruction.split("swizzle(").second.rtrim(")").split(words, ',');
  auto number = [&](size_t index) { return std::stoul(words[index].str()); };
  if (words[0].empty())
    return lane & 32; // An offset of 0 is not printed.
  if (words[0] == "SWAP")
    return lane / number(1) % 2 ? lane - number(1) : lane + number(1);
  if (words[0] == "REVERSE")
    return lane - lane % number(1) + (number(1) - 1 - lane % number(1));
  if (words[0] == "BROADCAST")
    return lane - lane % number(1) + number(2);
  if (words[0] == "QUAD_PERM")
    return lane - lane % 4 + number(1 + lane % 4);
  unsigned source = lane & 32, bit = 16;
  for (char rule : words[1].trim('"')) {
    source |= rule == '1' ? bit : rule == 'p' ? lane & bit : rule == 'i' ? ~lane & bit : 0;
    bit /= 2;
  }
  return source;
}

TEST(Lanes, OfEverySwizzleAreWhatLlvmDisassembles) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  LLVMDisasmContextRef disassembler =
      LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", "gfx942", nullptr, 0, nullptr, nullptr);
  // All 32,768 masks, and then the quad mode that a spilled one selects.
  for (unsigned masks = 0; masks < 32768 + 256; ++masks) {
    uint16_t offset = amdgpu::swizzleOffset(masks % 32, masks / 32 % 32, masks / 1024);
    std::array<uint8_t, 8> bytes{uint8_t(offset), uint8_t(offset >> 8), 0x7A, 0xD8};
    std::array<char, 128> text{};
    LLVMDisasmInstruction(disassembler, bytes.data(), bytes.size(), 0, text.data(), text.size());
    ASSERT_TRUE(StringRef(text.data()).contains("ds_swizzle_b32"));
    amdgpu::LaneMap map = amdgpu::mapSwizzle(offset, 64).value();
    for (unsigned lane = 0; lane < 64; ++lane)
      if (map.lanes[lane].source != sourceByWords(text.data(), lane))
        FAIL() << text.data() << ", lane " << lane;
  }
  LLVMDisasmDispose(disassembler);
}

TEST(Lanes, FollowEachKindOfDpp) {
  EXPECT_THAT(dpp("quad_perm([3, 3, 1, 0])"), StartsWith("3 3 1 0 7 7 5 4 "));
  EXPECT_THAT(dpp("row_shl(14 : i32)"), StartsWith("14 15 old old "));
  EXPECT_THAT(dpp("row_shr(1 : i32) {bound_ctrl = true}"), HasSubstr(" 13 14 zero 16 17 "));
  EXPECT_THAT(dpp("row_ror(2 : i32)"), StartsWith("14 15 0 1 "));
  EXPECT_THAT(dpp("wave_shl"), EndsWith(" 62 63 old "));
  EXPECT_THAT(dpp("wave_shr"), StartsWith("old 0 1 "));
  EXPECT_THAT(dpp("wave_rol"), EndsWith(" 62 63 0 "));
  EXPECT_THAT(dpp("wave_ror"), StartsWith("63 0 1 "));
  EXPECT_THAT(dpp("row_mirror", 32), EndsWith(" 18 17 16 "));
  EXPECT_THAT(dpp("row_half_mirror"), StartsWith("7 6 5 4 3 2 1 0 15 "));
  EXPECT_THAT(dpp("row_bcast_15"), testing::AllOf(HasSubstr("old 15 15"), EndsWith("47 47 ")));
  EXPECT_THAT(dpp("row_bcast_31"), testing::AllOf(HasSubstr("old 31 31"), EndsWith("31 31 ")));
  // A mask keeps the old value even with bound_ctrl.
  EXPECT_THAT(dpp("row_shr(5 : i32) {bank_mask = 2 : i32, row_mask = 1 : i32, bound_ctrl = true}"),
              testing::MatchesRegex("(old ){4}zero 0 1 2 (old ){56}"));
  EXPECT_EQ(dpp("row_shl(unit)"), "");
}

TEST(Lanes, FollowSwapsAndShufflesOfConstants) {
  EXPECT_THAT(sources(lanes("%r = amdgpu.permlane_swap %v 32")), StartsWith("32 33 "));
  EXPECT_THAT(sources(lanes("%r, %ok = gpu.shuffle xor %v, %two, %c32", 32)),
              StartsWith("2 3 0 1 "));
  EXPECT_THAT(sources(lanes("%r, %ok = gpu.shuffle up %v, %two, %c32", 32)),
              StartsWith("? ? 0 1 "));
  EXPECT_THAT(sources(lanes("%r, %ok = gpu.shuffle down %v, %one, %c32")),
              HasSubstr(" 30 31 ? ? "));
  EXPECT_EQ(sources(lanes("%r, %ok = gpu.shuffle idx %v, %v, %c32")), "");
}

TEST(Lanes, AreSaidInWords) {
  auto swizzle = [](StringRef masks) {
    return lanes("%r = amdgpu.swizzle_bitmode %v " + masks.str()).summary;
  };
  EXPECT_EQ(swizzle("31 0 1"), "swaps neighbours");
  EXPECT_EQ(swizzle("24 3 0"), "broadcasts lane 3 of each 8");
  EXPECT_THAT(lanes("%r, %ok = gpu.shuffle up %v, %two, %c32", 32).summary,
              StartsWith("shifts the wave by 2"));
  EXPECT_EQ(swizzle("31 0 7"), "reverses each 8 lanes");
  EXPECT_THAT(swizzle("31 0 16"), StartsWith("swaps the halves of each 32 lanes"));
  EXPECT_EQ(lanes("%r = amdgpu.dpp %v %v row_ror(3 : i32) {row_mask = 10 : i32}").summary,
            "rotates each 16 lanes by 3: lane i reads lane i - 3; it writes only the lanes of rows "
            "1, 3, and the rest keep their old values");
  EXPECT_EQ(lanes("%r, %ok = gpu.shuffle xor %v, %one, %c32").summary,
            "swaps neighbours, in the first 32 lanes only");
}

} // namespace
} // namespace mlird::test
