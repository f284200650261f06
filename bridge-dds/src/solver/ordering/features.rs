//! The facts that each row of weights depends on.

/// By kind of choice, masks over the bits of a situation. They were found by changing one bit at a
/// time while the fit improved. Any change needs the weights fitted again.
pub(in crate::solver) const FEATURES: [&[u64]; 7] = [
    // The lead.
    &[
        0x002c_3104_0c12_0100,
        0x0004_0024_0000_ffff,
        0x0004_03c4_6300_1111,
        0x0005_b064_0332_0000,
        0x0444_1084_0100_1010,
        0x0000_1564_0300_0703,
        0x0000_0020_e770_0307,
        0x5104_2024_0110_0100,
        0x0004_0000_6700_2120,
        0x0000_d384_0050_1110,
    ],
    // Second seat, following.
    &[0xbeec_8000_0004_0000, 0x10d8_0000_ef00_0000, 0x0241_9204_2302_2000, 0xb740_0004_2000_4200],
    // Second seat, void.
    &[0xffc4_0004_0000_0000, 0x0804_8084_6302_0031, 0x2801_1084_0060_11f3, 0x2850_8284_2101_3070],
    // Third seat, following.
    &[0xffdc_0000_0000_0000, 0x80c8_0000_e700_0002, 0x0078_0000_0170_0705, 0x7ec0_1024_0300_0010],
    // Third seat, void.
    &[0xffc4_0004_0000_0000, 0x0e84_0104_2720_0700, 0x52c1_b104_0100_0010, 0x0000_0164_2100_0707],
    // Fourth seat, following.
    &[0xd1cc_8000_0204_0000, 0x0050_0040_e702_0000, 0x4243_9424_0000_0000, 0x51d0_8000_2702_0020],
    // Fourth seat, void.
    &[0x79e4_0204_2100_6101, 0x01d4_8004_6703_5000, 0x0101_2224_0000_b113, 0x71c1_9624_0000_0000],
];
