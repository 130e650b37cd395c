"""Writes reference.json: what numpy and scipy give for the signals of scipy.test.ts."""
import json
from pathlib import Path

import numpy as np
import scipy
from scipy import integrate, interpolate, signal


def chirp(count, rate):
    i = np.arange(count)
    t = 0.5 + i / rate
    return t, 2e5 + 1e5 * np.sin(2 * np.pi * (0.01 * i + 0.15 * i * i / count)) + 3e4 * np.cos(7e-4 * i)


def filtered(y, rate, kind, edges):
    return signal.sosfiltfilt(signal.butter(4, edges, kind, fs=rate, output="sos"), y)


def traces(count, rate, picks):
    t, y = chirp(count, rate)
    window = np.ones(41)
    results = {
        "derivative(IP)": np.gradient(y, t),
        "integral(IP)": integrate.cumulative_trapezoid(y, t, initial=0),
        f"smooth(IP, {40 / rate})": np.convolve(y, window, "same") / np.convolve(np.ones(count), window, "same"),
        f"lowpass(IP, {rate / 20})": filtered(y, rate, "lowpass", rate / 20),
        f"lowpass(IP, {rate / 500})": filtered(y, rate, "lowpass", rate / 500),
        f"highpass(IP, {rate / 5})": filtered(y, rate, "highpass", rate / 5),
        f"bandpass(IP, {rate / 10}, {rate / 4})": filtered(y, rate, "bandpass", [rate / 10, rate / 4]),
    }
    return {"count": count, "rate": rate, "picks": picks, "results": {k: v[picks].tolist() for k, v in results.items()}}


def spectra(window, overlap, taper):
    t, y = chirp(2000, 1000)
    settings = dict(fs=1000, window=taper, nperseg=window, noverlap=int(window * overlap))
    frequencies, times, density = signal.spectrogram(y, **settings)
    return {
        "settings": f'{window}, {overlap}, "{taper}"',
        "frequencies": frequencies.tolist(),
        "times": [len(times), t[0] + times[0], t[0] + times[-1]],
        "first": density[:, 0].tolist(),
        "last": density[:, -1].tolist(),
        "mean": signal.welch(y, **settings)[1].tolist(),
    }


def chord():
    r, z = np.linspace(1, 2, 9), np.linspace(-1, 1, 7) ** 3
    values = np.sin(3 * r)[None, :] * np.cos(2 * z)[:, None]
    points = np.linspace([-0.8, 1.1], [0.9, 1.95], 17)
    return interpolate.RegularGridInterpolator((z, r), values)(points).tolist()


def uneven():
    t = np.linspace(0, 1, 12) ** 2
    y = np.sin(5 * t)
    return {"derivative": np.gradient(y, t).tolist(), "mean": np.trapezoid(y, t)}


reference = {
    "versions": f"numpy {np.__version__}, scipy {scipy.__version__}",
    "traces": [
        traces(2000, 1000, [0, 1, 7, 300, 900, 1400, 1990, 1999]),
        traces(1_200_000, 1_000_000, [0, 262_143, 262_144, 524_287, 524_288, 800_001, 1_199_999]),
    ],
    "spectra": [spectra(64, 0.5, "hann"), spectra(16, 0.75, "blackman"), spectra(32, 0, "hamming"), spectra(8, 0.3, "boxcar")],
    "chord": chord(),
    "uneven": uneven(),
}
(Path(__file__).parent / "reference.json").write_text(json.dumps(reference))
