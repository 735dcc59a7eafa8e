//! Output through miniaudio, which loads PulseAudio or else ALSA at run time.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::{Card, SharedMixer, mute_logs};

pub(super) struct Output(Device<f32>);

impl Output {
    pub(super) fn open(mixer: &SharedMixer) -> Option<Self> {
        mute_logs::sound_libraries();
        mixer.lock().set_sample_rate(48_000);
        // The backends are named, since miniaudio would otherwise fall back to a null device and mix for nothing.
        let device = [Backend::PulseAudio, Backend::Alsa].into_iter().find_map(|backend| {
            let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
            let mixer = mixer.clone();
            DeviceBuilder::playback()
                .f32()
                .context(&context)
                .playback_channels(2)
                .sample_rate(SampleRate::Sr48000)
                .with_callback(move |_, out| mixer.lock().fill(out))
                .ok()
        })?;
        Some(Self(device))
    }
}

impl Card for Output {
    fn set_running(&mut self, running: bool) -> bool {
        if running { self.0.device_start() } else { self.0.device_stop() }.is_ok()
    }
}
