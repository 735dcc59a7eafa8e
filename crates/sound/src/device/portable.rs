//! Output through cpal, everywhere but Linux.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{Card, SharedMixer};

pub(super) struct Output {
    stream: cpal::Stream,
    is_lost: Arc<AtomicBool>,
}

impl Output {
    pub(super) fn open(mixer: &SharedMixer) -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
        let channels = usize::from(config.channels).max(1);
        mixer.lock().set_sample_rate(config.sample_rate);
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
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = is_lost.clone();
        let on_error = move |error: cpal::Error| {
            let plays_on = matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            );
            flag.fetch_or(!plays_on, Ordering::Relaxed);
        };
        let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
        // Some hosts start a stream as they build it.
        let _ = stream.pause();
        Some(Self { stream, is_lost })
    }
}

impl Card for Output {
    fn set_running(&mut self, running: bool) -> bool {
        if running { self.stream.play() } else { self.stream.pause() }.is_ok()
    }

    fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}
