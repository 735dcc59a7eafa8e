//! Output through cpal, everywhere but Linux.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::SharedMixer;

pub(super) struct Output(cpal::Stream);

impl Output {
    pub(super) fn open() -> Option<(Self, SharedMixer)> {
        let device = cpal::default_host().default_output_device()?;
        let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
        let channels = usize::from(config.channels).max(1);
        let mixer = SharedMixer::new(config.sample_rate);
        let source = mixer.clone();
        let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let mut mixer = source.lock();
            for frame in out.chunks_mut(channels) {
                let mut pair = [0.0; 2];
                mixer.fill(&mut pair);
                if let [mono] = frame {
                    *mono = (pair[0] + pair[1]) / 2.0;
                } else {
                    frame[..2].copy_from_slice(&pair);
                    frame[2..].fill(0.0);
                }
            }
        };
        let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
        // Some hosts start a stream as they build it.
        let _ = stream.pause();
        Some((Self(stream), mixer))
    }

    pub(super) fn set_running(&mut self, running: bool) -> bool {
        if running { self.0.play() } else { self.0.pause() }.is_ok()
    }
}
