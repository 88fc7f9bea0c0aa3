#include "shader_runner/operations.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp>
#include <wave/core/half.hpp>

namespace shader_runner {
namespace {

using sint = std::int32_t;
using wide = std::int64_t;

template <class R>
word to_word(R result) {
  if constexpr (std::is_floating_point_v<R>) return std::bit_cast<word>(result);
  return static_cast<word>(result);
}

template <class F, class R, class... A, std::size_t... I>
operation over_lanes(R (*)(A...), std::index_sequence<I...>) {
  return [](word* out, const std::array<const word*, 4>& in, lane_set active) {
    for (; active != 0; active &= active - 1) {
      const int lane = std::countr_zero(active);
      out[lane] = to_word(F{}(std::bit_cast<A>(in[I][lane])...));
    }
  };
}

template <class F, class R, class... A>
operation over_lanes(R (*signature)(A...)) {
  return over_lanes<F>(signature, std::index_sequence_for<A...>{});
}

/// The operation of a lambda, whose parameter types say how it reads its operands.
template <class F>
operation each(F scalar) {
  return over_lanes<F>(+scalar);
}

template <class Integer>
Integer saturate(float x) {
  using limits = std::numeric_limits<Integer>;
  return std::isnan(x) ? 0 : static_cast<Integer>(std::clamp<double>(x, limits::min(), limits::max()));
}

float clamp(float x, float low, float high) { return std::fmin(std::fmax(x, low), high); }

word low_bits(word count) { return count >= 32 ? ~word{0} : (word{1} << count) - 1; }

word sign_extend(word bits, word count) {
  const word sign = count == 0 ? 0 : word{1} << (std::min(count, word{32}) - 1);
  return ((bits & low_bits(count)) ^ sign) - sign;
}

word highest_bit(word x) { return static_cast<word>(31 - std::countl_zero(x)); }

template <word Bits, bool Signed>
struct normalized {
  static constexpr float scale = (1 << (Bits - Signed)) - 1;

  static word pack(float x, word place) {
    const float scaled = std::round(clamp(x, Signed ? -1 : 0, 1) * scale);
    return (static_cast<word>(static_cast<sint>(scaled)) & low_bits(Bits)) << place * Bits;
  }

  static float unpack(word packed, word place) {
    const word bits = packed >> place * Bits & low_bits(Bits);
    return std::fmax(static_cast<float>(static_cast<sint>(Signed ? sign_extend(bits, Bits) : bits)) / scale,
                     -1.0F);
  }

  static operation packer() {
    if constexpr (Bits == 16) {
      return each([](float x, float y) { return pack(x, 0) | pack(y, 1); });
    } else {
      return each([](float x, float y, float z, float w) {
        return pack(x, 0) | pack(y, 1) | pack(z, 2) | pack(w, 3);
      });
    }
  }

  static operation unpacker() {
    return each([](word packed, word place) { return unpack(packed, place); });
  }
};

operation integer_operation(word opcode) {
  switch (opcode) {
    case spv::OpSNegate: return each([](word a) { return 0 - a; });
    case spv::OpIAdd: return each([](word a, word b) { return a + b; });
    case spv::OpISub: return each([](word a, word b) { return a - b; });
    case spv::OpIMul: return each([](word a, word b) { return a * b; });
    case spv::OpUDiv: return each([](word a, word b) { return b == 0 ? ~word{0} : a / b; });
    case spv::OpUMod: return each([](word a, word b) { return b == 0 ? a : a % b; });
    case spv::OpSDiv: return each([](sint a, sint b) { return b == 0 ? -1 : wide{a} / b; });
    case spv::OpSRem: return each([](sint a, sint b) { return b == 0 ? a : wide{a} % b; });
    case spv::OpSMod: return each([](sint a, sint b) { return b == 0 ? a : (wide{a} % b + b) % b; });
    case spv::OpShiftLeftLogical: return each([](word a, word n) { return a << n % 32; });
    case spv::OpShiftRightLogical: return each([](word a, word n) { return a >> n % 32; });
    case spv::OpShiftRightArithmetic: return each([](sint a, word n) { return a >> n % 32; });
    case spv::OpLogicalAnd:
    case spv::OpBitwiseAnd: return each([](word a, word b) { return a & b; });
    case spv::OpLogicalOr:
    case spv::OpBitwiseOr: return each([](word a, word b) { return a | b; });
    case spv::OpBitwiseXor: return each([](word a, word b) { return a ^ b; });
    case spv::OpNot: return each([](word a) { return ~a; });
    case spv::OpLogicalNot: return each([](word a) { return a == 0; });
    case spv::OpBitCount: return each([](word a) { return std::popcount(a); });
    case spv::OpBitReverse:
      return each([](word a) {
        word reversed = 0;
        for (int bit = 0; bit < 32; ++bit) reversed = reversed << 1 | (a >> bit & 1);
        return reversed;
      });
    case spv::OpBitFieldUExtract:
      return each([](word a, word first, word count) { return a >> first % 32 & low_bits(count); });
    case spv::OpBitFieldSExtract:
      return each([](word a, word first, word count) { return sign_extend(a >> first % 32, count); });
    case spv::OpBitFieldInsert:
      return each([](word a, word b, word first, word count) {
        return a ^ ((a ^ b << first % 32) & low_bits(count) << first % 32);
      });
    case spv::OpSelect: return each([](word condition, word a, word b) { return condition != 0 ? a : b; });
    case spv::OpLogicalEqual:
    case spv::OpIEqual: return each([](word a, word b) { return a == b; });
    case spv::OpLogicalNotEqual:
    case spv::OpINotEqual: return each([](word a, word b) { return a != b; });
    case spv::OpULessThan: return each([](word a, word b) { return a < b; });
    case spv::OpULessThanEqual: return each([](word a, word b) { return a <= b; });
    case spv::OpUGreaterThan: return each([](word a, word b) { return a > b; });
    case spv::OpUGreaterThanEqual: return each([](word a, word b) { return a >= b; });
    case spv::OpSLessThan: return each([](sint a, sint b) { return a < b; });
    case spv::OpSLessThanEqual: return each([](sint a, sint b) { return a <= b; });
    case spv::OpSGreaterThan: return each([](sint a, sint b) { return a > b; });
    case spv::OpSGreaterThanEqual: return each([](sint a, sint b) { return a >= b; });
    default: return nullptr;
  }
}

operation float_operation(word opcode) {
  switch (opcode) {
    case spv::OpConvertFToU: return each([](float a) { return saturate<word>(a); });
    case spv::OpConvertFToS: return each([](float a) { return saturate<sint>(a); });
    case spv::OpConvertUToF: return each([](word a) { return static_cast<float>(a); });
    case spv::OpConvertSToF: return each([](sint a) { return static_cast<float>(a); });
    case spv::OpFNegate: return each([](float a) { return -a; });
    case spv::OpFAdd: return each([](float a, float b) { return a + b; });
    case spv::OpFSub: return each([](float a, float b) { return a - b; });
    case spv::OpVectorTimesScalar:
    case spv::OpFMul: return each([](float a, float b) { return a * b; });
    case spv::OpFDiv: return each([](float a, float b) { return a / b; });
    case spv::OpFRem: return each([](float a, float b) { return std::fmod(a, b); });
    case spv::OpFMod: return each([](float a, float b) { return a - b * std::floor(a / b); });
    case spv::OpIsNan: return each([](float a) { return std::isnan(a); });
    case spv::OpIsInf: return each([](float a) { return std::isinf(a); });
    case spv::OpFOrdEqual: return each([](float a, float b) { return a == b; });
    case spv::OpFOrdNotEqual: return each([](float a, float b) { return std::islessgreater(a, b); });
    case spv::OpFOrdLessThan: return each([](float a, float b) { return a < b; });
    case spv::OpFOrdLessThanEqual: return each([](float a, float b) { return a <= b; });
    case spv::OpFOrdGreaterThan: return each([](float a, float b) { return a > b; });
    case spv::OpFOrdGreaterThanEqual: return each([](float a, float b) { return a >= b; });
    case spv::OpFUnordEqual: return each([](float a, float b) { return !std::islessgreater(a, b); });
    case spv::OpFUnordNotEqual: return each([](float a, float b) { return a != b; });
    case spv::OpFUnordLessThan: return each([](float a, float b) { return !(a >= b); });
    case spv::OpFUnordLessThanEqual: return each([](float a, float b) { return !(a > b); });
    case spv::OpFUnordGreaterThan: return each([](float a, float b) { return !(a <= b); });
    case spv::OpFUnordGreaterThanEqual: return each([](float a, float b) { return !(a < b); });
    default: return nullptr;
  }
}

}  // namespace

operation core_operation(word opcode) {
  const operation found = integer_operation(opcode);
  return found != nullptr ? found : float_operation(opcode);
}

operation glsl_operation(word number) {
  constexpr float degree = std::numbers::pi_v<float> / 180;
  switch (number) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return each([](float a) { return std::nearbyint(a); });
    case GLSLstd450Trunc: return each([](float a) { return std::trunc(a); });
    case GLSLstd450Floor: return each([](float a) { return std::floor(a); });
    case GLSLstd450Ceil: return each([](float a) { return std::ceil(a); });
    case GLSLstd450Fract: return each([](float a) { return a - std::floor(a); });
    case GLSLstd450FAbs: return each([](float a) { return std::fabs(a); });
    case GLSLstd450SAbs: return each([](sint a) { return std::abs(wide{a}); });
    case GLSLstd450FSign: return each([](float a) { return static_cast<float>((a > 0) - (a < 0)); });
    case GLSLstd450SSign: return each([](sint a) { return (a > 0) - (a < 0); });
    case GLSLstd450Radians: return each([](float a) { return a * degree; });
    case GLSLstd450Degrees: return each([](float a) { return a / degree; });
    case GLSLstd450Sin: return each([](float a) { return std::sin(a); });
    case GLSLstd450Cos: return each([](float a) { return std::cos(a); });
    case GLSLstd450Tan: return each([](float a) { return std::tan(a); });
    case GLSLstd450Asin: return each([](float a) { return std::asin(a); });
    case GLSLstd450Acos: return each([](float a) { return std::acos(a); });
    case GLSLstd450Atan: return each([](float a) { return std::atan(a); });
    case GLSLstd450Atan2: return each([](float y, float x) { return std::atan2(y, x); });
    case GLSLstd450Sinh: return each([](float a) { return std::sinh(a); });
    case GLSLstd450Cosh: return each([](float a) { return std::cosh(a); });
    case GLSLstd450Tanh: return each([](float a) { return std::tanh(a); });
    case GLSLstd450Pow: return each([](float a, float b) { return std::pow(a, b); });
    case GLSLstd450Exp: return each([](float a) { return std::exp(a); });
    case GLSLstd450Log: return each([](float a) { return std::log(a); });
    case GLSLstd450Exp2: return each([](float a) { return std::exp2(a); });
    case GLSLstd450Log2: return each([](float a) { return std::log2(a); });
    case GLSLstd450Sqrt: return each([](float a) { return std::sqrt(a); });
    case GLSLstd450InverseSqrt: return each([](float a) { return 1 / std::sqrt(a); });
    case GLSLstd450Ldexp: return each([](float a, sint n) { return std::ldexp(a, n); });
    case GLSLstd450NMin:
    case GLSLstd450FMin: return each([](float a, float b) { return std::fmin(a, b); });
    case GLSLstd450NMax:
    case GLSLstd450FMax: return each([](float a, float b) { return std::fmax(a, b); });
    case GLSLstd450NClamp:
    case GLSLstd450FClamp: return each([](float a, float low, float high) { return clamp(a, low, high); });
    case GLSLstd450UMin: return each([](word a, word b) { return std::min(a, b); });
    case GLSLstd450SMin: return each([](sint a, sint b) { return std::min(a, b); });
    case GLSLstd450UMax: return each([](word a, word b) { return std::max(a, b); });
    case GLSLstd450SMax: return each([](sint a, sint b) { return std::max(a, b); });
    case GLSLstd450UClamp:
      return each([](word a, word low, word high) { return std::min(std::max(a, low), high); });
    case GLSLstd450SClamp:
      return each([](sint a, sint low, sint high) { return std::min(std::max(a, low), high); });
    case GLSLstd450FMix: return each([](float a, float b, float t) { return a * (1 - t) + b * t; });
    case GLSLstd450Step: return each([](float edge, float a) { return a < edge ? 0.0F : 1.0F; });
    case GLSLstd450SmoothStep:
      return each([](float low, float high, float a) {
        const float t = clamp((a - low) / (high - low), 0, 1);
        return t * t * (3 - 2 * t);
      });
    case GLSLstd450Fma: return each([](float a, float b, float c) { return std::fma(a, b, c); });
    case GLSLstd450FindILsb: return each([](word a) { return highest_bit(a & (0 - a)); });
    case GLSLstd450FindUMsb: return each([](word a) { return highest_bit(a); });
    case GLSLstd450FindSMsb:
      return each([](sint a) { return highest_bit(static_cast<word>(a < 0 ? ~a : a)); });
    default: return nullptr;
  }
}

operation paired_operation(word opcode, word which) {
  switch (opcode) {
    case spv::OpIAddCarry:
      return which == 0 ? core_operation(spv::OpIAdd) : each([](word a, word b) { return a + b < a; });
    case spv::OpISubBorrow: return core_operation(which == 0 ? spv::OpISub : spv::OpULessThan);
    case spv::OpUMulExtended:
      return which == 0 ? core_operation(spv::OpIMul)
                        : each([](word a, word b) { return std::uint64_t{a} * b >> 32; });
    case spv::OpSMulExtended:
      return which == 0 ? core_operation(spv::OpIMul)
                        : each([](sint a, sint b) { return wide{a} * b >> 32; });
    default: return nullptr;
  }
}

operation pack_operation(word number) {
  switch (number) {
    case GLSLstd450PackSnorm4x8: return normalized<8, true>::packer();
    case GLSLstd450PackUnorm4x8: return normalized<8, false>::packer();
    case GLSLstd450PackSnorm2x16: return normalized<16, true>::packer();
    case GLSLstd450PackUnorm2x16: return normalized<16, false>::packer();
    case GLSLstd450PackHalf2x16:
      return each([](float x, float y) { return wave::half(x).bits() | word{wave::half(y).bits()} << 16; });
    default: return nullptr;
  }
}

operation unpack_operation(word number) {
  switch (number) {
    case GLSLstd450UnpackSnorm4x8: return normalized<8, true>::unpacker();
    case GLSLstd450UnpackUnorm4x8: return normalized<8, false>::unpacker();
    case GLSLstd450UnpackSnorm2x16: return normalized<16, true>::unpacker();
    case GLSLstd450UnpackUnorm2x16: return normalized<16, false>::unpacker();
    case GLSLstd450UnpackHalf2x16:
      return each([](word packed, word place) -> float {
        return wave::half::from_bits(static_cast<std::uint16_t>(packed >> 16 * place));
      });
    default: return nullptr;
  }
}

}  // namespace shader_runner
