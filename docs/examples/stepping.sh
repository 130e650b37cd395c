#!/usr/bin/env bash
# A stepped run with curl and jq. Set SEPARATRIX_URL, SEPARATRIX_API_KEY and SEPARATRIX_WORKSPACE.
set -euo pipefail
api() { curl --silent --show-error --fail-with-body --header "X-Api-Key: $SEPARATRIX_API_KEY" "$SEPARATRIX_URL/api$1" "${@:2}"; }
post() { api "$1" --header 'Content-Type: application/json' --data-binary @-; }
runs=/workspaces/$SEPARATRIX_WORKSPACE/simulations
summary='.output | {ok, step, time} + (.out_params | {ip, z_mag, q95})'

# 1. A twin's first suite with the simulator SPX is its time-dependent one.
suite=$(api /dicts/simulation_suites/ |
  jq 'first(.[] | select(.digital_twin.key == "tcv" and .simulator.key == "SPX"))
      | {digital_twin: .digital_twin.id, type: .simulation_type.id, simulator: .simulator.id, preset: .preset.id}')

# 2. Its default input.
query=$(jq -r '"digital_twin_id=\(.digital_twin)&simulation_type_id=\(.type)&simulator_id=\(.simulator)&preset_id=\(.preset)"' <<<"$suite")
input=$(api "/dicts/simulation_suites/default_input/?$query" | jq .default_input)

# 3. Open the run. With save=True it is listed, and its output becomes a file.
id=$(jq --argjson suite "$suite" '$suite + {input: .}' <<<"$input" | post "$runs/init/?save=True" | jq -r .id)

# 4. Step 0 needs the coils' signals, and answers the starting equilibrium.
jq '.steps[0]' <<<"$input" | post "$runs/step/$id/" | jq -c "$summary"

# 5. Later steps keep whatever they leave out. These switch on 1 MW of heating on the axis.
for step in 1 2 3; do
  post "$runs/step/$id/" <<<"{\"step\": $step, \"ech1\": [1, 0, 0.3, 2]}" | jq -c "$summary"
done

# 6. End it, and see what it left.
api "$runs/abort/$id/" --request DELETE
api "$runs/$id/" | jq -c '{status: .status.name, steps: .progress.completed, file: .file.original_name}'
