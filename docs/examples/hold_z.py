"""Holds a vertically unstable DIII-D plasma through the stepped API. Needs only Python 3.

    export SEPARATRIX_URL=http://127.0.0.1:8080 SEPARATRIX_API_KEY=... SEPARATRIX_WORKSPACE=...
    python3 hold_z.py              # the loop closed: Z follows a step of 2 cm
    python3 hold_z.py --open-loop  # the same kick without feedback: the plasma is lost
"""
import json
import os
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

STEPS = 300
TIME_STEP = 2e-4  # s
UPPER, LOWER = 8, 17  # F7A and F7B, counted from 0
# The radial field of the pair, in opposition, pushes the plasma up or down.
GAIN = 2.5e6  # ampere-turns per metre
DAMPING = 1.5e3  # ampere-turns per (m/s)
INTEGRAL = 2.0e8  # ampere-turns per (m s)
KICK = 2.0e3  # ampere-turns, for the first millisecond


def call(method, path, body=None):
    request = Request(
        f"{os.environ['SEPARATRIX_URL']}/api{path}",
        method=method,
        data=None if body is None else json.dumps(body).encode(),
        headers={"X-Api-Key": os.environ["SEPARATRIX_API_KEY"], "Content-Type": "application/json"},
    )
    try:
        with urlopen(request) as response:
            return None if response.status == 204 else json.load(response)
    except HTTPError as error:
        sys.exit(f"{error.code}: {error.read().decode()}")


def main(closed_loop):
    suite = {"digital_twin": "d3d2024", "type": "evolution", "simulator": "SPX", "preset": "flat-top"}
    query = "digital_twin_id={digital_twin}&simulation_type_id={type}&simulator_id={simulator}&preset_id={preset}"
    settings = call("GET", f"/dicts/simulation_suites/default_input/?{query.format(**suite)}")["default_input"]
    first = settings.pop("steps")[0]
    # Mode 1 switches the simulator's own position feedback off.
    settings.update(steps_num=STEPS, time_step=TIME_STEP, vertical_stability_mode=1)

    runs = f"/workspaces/{os.environ['SEPARATRIX_WORKSPACE']}/simulations"
    run = call("POST", f"{runs}/init/?save=True", {**suite, "input": settings})["id"]
    try:
        start = z = previous = call("POST", f"{runs}/step/{run}/", first)["output"]["out_params"]["z_mag"]
        summed = 0.0
        for step in range(1, STEPS):
            target = start + (0.02 if step >= STEPS // 3 else 0)
            summed += (target - z) * TIME_STEP
            push = KICK if step * TIME_STEP <= 1e-3 else 0
            if closed_loop:
                # Only the integral sees the target, since a jump would saturate the supplies.
                push += GAIN * (start - z) + INTEGRAL * summed - DAMPING * (z - previous) / TIME_STEP
            signals = list(first["signals"])
            signals[UPPER] += push
            signals[LOWER] -= push

            output = call("POST", f"{runs}/step/{run}/", {"step": step, "signals": signals})["output"]
            if not output["ok"]:
                sys.exit(f"Step {step}: {output['reason']}")
            previous, z = z, output["out_params"]["z_mag"]
            if step % 20 == 19:
                print(f"{1e3 * output['time']:5.1f} ms   Z {100 * z:6.2f} cm   target {100 * target:5.2f} cm")
    finally:
        call("DELETE", f"{runs}/abort/{run}/")


if __name__ == "__main__":
    main(closed_loop="--open-loop" not in sys.argv)
