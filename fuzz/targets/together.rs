//! Several files, parted by the byte 0x1e, give the same reports in either order.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files: Vec<_> = bytes.split(|&byte| byte == 0x1e).take(4).enumerate().collect();
    let [forward, backward] = [files.clone(), files.into_iter().rev().collect()].map(|files| {
        let reports = radsift_fuzz::read(files.into_iter(), None).reports.into_iter();
        let mut reports: Vec<_> =
            reports.map(|own| (own.id, own.patient, own.date, own.text, own.unread)).collect();
        reports.sort();
        reports
    });
    assert_eq!(forward, backward);
});
