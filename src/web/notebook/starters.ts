import type { DataFile } from '../../model/api/files.ts';
import { notebookName } from '../../model/names.ts';
import type { Cell, NotebookContent } from '../../model/notebook/content.ts';

/** A notebook that is not stored yet. */
export interface Starter {
  name: string;
  content: NotebookContent;
  /** The query string of the app's address that makes this notebook again. */
  address: string;
}

type NewCell = Omit<Cell, 'id'>;

const markdown = (source: string): NewCell => ({ cell_type: 'markdown', source, metadata: {} });
const code = (source: string): NewCell => ({
  cell_type: 'code',
  source,
  metadata: {},
  outputs: [],
  execution_count: null,
});

function notebook(address: string, name: string, ...cells: NewCell[]): Starter {
  const metadata = {
    kernelspec: { name: 'python3', display_name: 'Python 3', language: 'python' },
    language_info: { name: 'python' },
  };
  return {
    address,
    name: notebookName(name),
    content: { nbformat: 4, nbformat_minor: 4, metadata, cells },
  };
}

const CONNECT = 'import separatrix\n\nworkspace = separatrix.connect()';

const PLOT_IP = code(`import matplotlib.pyplot as plt

plt.plot(ip["x"], ip["y"])
plt.xlabel("Time [s]")
plt.ylabel("Plasma current [A]");`);

const READ_IP = `ip = workspace.graph(file, "IP")
print(f"{len(ip['x'])} samples, starting with {ip['y'][0]:g} {ip['units']['y']}")`;

const READ_DATASETS = code(`import h5py

path = workspace.fetch(file)
if h5py.is_hdf5(path):
    with h5py.File(path) as data:
        for name, item in data.items():
            print(name, getattr(item, "shape", "(group)"))
else:
    print(path, "is not HDF5. Open it with its own library, or read it with workspace.graph.")`);

export function blankNotebook(): Starter {
  return notebook('new=blank', 'Untitled', code(CONNECT), code(''));
}

export function starterNotebook(): Starter {
  return notebook(
    'new=starter',
    'Getting started',
    markdown(`# Getting started

This Python runs in your browser. **Shift+Enter** runs a cell and **Tab** completes a name. The module \`separatrix\` reaches this workspace, with your role in it.`),
    code(`${CONNECT}
for file in workspace.files()[:10]:
    print(file["original_name"], "has", len(file["graphs"]), "graphs")`),
    markdown(
      "## A graph's data\n\nValues come in SI units. Name a file, or take the newest that has a plasma current $I_p$.",
    ),
    code(`file = next((file for file in workspace.files() if "IP" in file["graphs"]), None)
assert file, "Upload a file with a plasma current first, or run a simulation."

${READ_IP}`),
    markdown(
      '## Figures and datasets\n\nmatplotlib, h5py, numpy and scipy are fetched when you first import them.',
    ),
    PLOT_IP,
    READ_DATASETS,
    markdown(`## Simulations and results

Owners and editors can also add files and runs to the workspace. \`help(workspace)\` lists every call.

\`\`\`python
output = workspace.simulate("mastu")["file"]

with workspace.stepped("mastu") as run:
    print(run.step(workspace.default_input("mastu")["steps"][0])["out_params"]["ip"])

workspace.upload("result.h5", description="From my notebook")
\`\`\``),
  );
}

/**
 * Writes the Python that finds a file. It uses the id, so that no file's name ever becomes code.
 */
export function fileSnippet({ id }: Pick<DataFile, 'id'>): string {
  return `file = workspace.file(${JSON.stringify(id)})`;
}

export function notebookForFile(file: DataFile): Starter {
  return notebook(
    `file=${file.id}`,
    file.original_name.replace(/\.\w+$/, ''),
    code(
      `${CONNECT}\n${fileSnippet(file)}\nprint(file["original_name"], "has the graphs", *file["graphs"])`,
    ),
    ...(file.graphs.includes('IP') ? [code(READ_IP), PLOT_IP] : []),
    READ_DATASETS,
  );
}
