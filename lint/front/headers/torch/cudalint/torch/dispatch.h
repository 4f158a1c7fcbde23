// The macros that turn a tensor's type into a template argument.
#pragma once

#include <cudalint/torch/options.h>

namespace c10::detail {
ScalarType scalar_type(ScalarType), scalar_type(const at::DeprecatedTypeProperties &);
}

#define AT_DISPATCH_SWITCH(type, name, ...)                                                        \
    [&] {                                                                                          \
        switch (::c10::detail::scalar_type(type)) {                                                \
            __VA_ARGS__                                                                            \
        default:                                                                                   \
            ::c10::detail::check_failed();                                                         \
        }                                                                                          \
    }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(type, alias, ...)                                          \
    case type: {                                                                                   \
        using alias = ::c10::impl::ScalarTypeToCPPTypeT<type>;                                     \
        return __VA_ARGS__();                                                                      \
    }
#define AT_DISPATCH_CASE(type, ...) AT_PRIVATE_CASE_TYPE_USING_HINT(type, scalar_t, __VA_ARGS__)
#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE
#define THO_PRIVATE_CASE_TYPE_USING_HINT AT_PRIVATE_CASE_TYPE_USING_HINT

// The cases of each family of types.
#define __CUDALINT_CASES(a, b, ...) AT_DISPATCH_CASE(::c10::a, __VA_ARGS__) AT_DISPATCH_CASE(::c10::b, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES(...) __CUDALINT_CASES(kFloat, kDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...) __CUDALINT_CASES(kHalf, kBFloat16, __VA_ARGS__)
#define AT_DISPATCH_CASE_COMPLEX_TYPES(...) __CUDALINT_CASES(kComplexFloat, kComplexDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                                       \
    __CUDALINT_CASES(kInt, kLong, __VA_ARGS__) __CUDALINT_CASES(kByte, kChar, __VA_ARGS__)         \
    AT_DISPATCH_CASE(::c10::kShort, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...)                                              \
    AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(::c10::kHalf, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                                           \
    AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...)                                                            \
    AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                                                \
    AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)

// A family with some more types, whose names come first.
#define __CUDALINT_CASES_0(family, ...) AT_DISPATCH_CASE_##family(__VA_ARGS__)
#define __CUDALINT_CASES_1(family, a, ...) __CUDALINT_CASES_0(family, __VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define __CUDALINT_CASES_2(family, a, b, ...) __CUDALINT_CASES_1(family, a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__)
#define __CUDALINT_CASES_3(family, a, b, c, ...) __CUDALINT_CASES_2(family, a, b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__)
#define __CUDALINT_CASES_4(family, a, b, c, d, ...) __CUDALINT_CASES_3(family, a, b, c, __VA_ARGS__) AT_DISPATCH_CASE(d, __VA_ARGS__)
#define __CUDALINT_SWITCH_0(family, type, name, ...) AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_0(family, __VA_ARGS__))
#define __CUDALINT_SWITCH_1(family, a, type, name, ...) AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_1(family, a, __VA_ARGS__))
#define __CUDALINT_SWITCH_2(family, a, b, type, name, ...) AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_2(family, a, b, __VA_ARGS__))
#define __CUDALINT_SWITCH_3(family, a, b, c, type, name, ...) AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_3(family, a, b, c, __VA_ARGS__))
#define __CUDALINT_SWITCH_4(family, a, b, c, d, type, name, ...) AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_4(family, a, b, c, d, __VA_ARGS__))

#define AT_DISPATCH_FLOATING_TYPES(...) __CUDALINT_SWITCH_0(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(...) __CUDALINT_SWITCH_1(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(...) __CUDALINT_SWITCH_2(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(...) __CUDALINT_SWITCH_3(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND4(...) __CUDALINT_SWITCH_4(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(...) __CUDALINT_SWITCH_0(FLOATING_TYPES_AND_HALF, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(...) __CUDALINT_SWITCH_0(REDUCED_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES(...) __CUDALINT_SWITCH_0(COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES_AND(...) __CUDALINT_SWITCH_1(COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(...) __CUDALINT_SWITCH_0(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(...) __CUDALINT_SWITCH_1(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(...) __CUDALINT_SWITCH_2(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(...) __CUDALINT_SWITCH_3(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND4(...) __CUDALINT_SWITCH_4(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(...) __CUDALINT_SWITCH_0(INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(...) __CUDALINT_SWITCH_1(INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(...) __CUDALINT_SWITCH_0(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(...) __CUDALINT_SWITCH_1(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(...) __CUDALINT_SWITCH_2(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(...) __CUDALINT_SWITCH_3(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(...) __CUDALINT_SWITCH_0(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(...) __CUDALINT_SWITCH_1(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(...) __CUDALINT_SWITCH_2(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(...) __CUDALINT_SWITCH_3(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND4(...) __CUDALINT_SWITCH_4(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND(...) __CUDALINT_CASES_1(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2(...) __CUDALINT_CASES_2(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND3(...) __CUDALINT_CASES_3(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(...) __CUDALINT_CASES_1(INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND(...) __CUDALINT_CASES_1(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND2(...) __CUDALINT_CASES_2(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND3(...) __CUDALINT_CASES_3(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(type, name, ...)                                                   \
    AT_DISPATCH_SWITCH(type, name, AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kInt, index_t, __VA_ARGS__) \
                       AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kLong, index_t, __VA_ARGS__))

// The newer form ends with a list of types, of which the first twelve get a case.
#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(list) list
#define AT_FLOATING_TYPES ::c10::kFloat, ::c10::kDouble
#define AT_COMPLEX_TYPES ::c10::kComplexFloat, ::c10::kComplexDouble
#define AT_INTEGRAL_TYPES ::c10::kInt, ::c10::kLong, ::c10::kByte, ::c10::kChar, ::c10::kShort
#define AT_BAREBONES_UNSIGNED_TYPES ::c10::kUInt16, ::c10::kUInt32, ::c10::kUInt64
#define AT_INTEGRAL_TYPES_V2 AT_INTEGRAL_TYPES, AT_BAREBONES_UNSIGNED_TYPES
#define AT_FLOAT8_TYPES ::c10::kFloat8_e5m2, ::c10::kFloat8_e5m2fnuz, ::c10::kFloat8_e4m3fn, ::c10::kFloat8_e4m3fnuz
#define AT_ALL_TYPES AT_FLOATING_TYPES, AT_INTEGRAL_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES
#define AT_DISPATCH_V2(type, name, body, ...) AT_DISPATCH_SWITCH(type, name, __CUDALINT_LISTED_12((body), __VA_ARGS__))
#define THO_DISPATCH_V2 AT_DISPATCH_V2
#define __CUDALINT_LISTED_1(body, type, ...) AT_DISPATCH_CASE(type, body)
#define __CUDALINT_LISTED_2(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_1(body, __VA_ARGS__))
#define __CUDALINT_LISTED_3(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_2(body, __VA_ARGS__))
#define __CUDALINT_LISTED_4(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_3(body, __VA_ARGS__))
#define __CUDALINT_LISTED_5(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_4(body, __VA_ARGS__))
#define __CUDALINT_LISTED_6(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_5(body, __VA_ARGS__))
#define __CUDALINT_LISTED_7(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_6(body, __VA_ARGS__))
#define __CUDALINT_LISTED_8(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_7(body, __VA_ARGS__))
#define __CUDALINT_LISTED_9(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_8(body, __VA_ARGS__))
#define __CUDALINT_LISTED_10(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_9(body, __VA_ARGS__))
#define __CUDALINT_LISTED_11(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_10(body, __VA_ARGS__))
#define __CUDALINT_LISTED_12(body, type, ...) AT_DISPATCH_CASE(type, body) __VA_OPT__(__CUDALINT_LISTED_11(body, __VA_ARGS__))
