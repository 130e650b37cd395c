import type { ReactNode } from 'react';
import { ROLE_DETAILS, ROLES } from '../../model/roles.ts';
import { FORMATS_READ } from '../../model/uploadRules.ts';

export function Guide(): ReactNode {
  return (
    <>
      <h2>From a file to its graphs</h2>
      <ol>
        <li>
          Open <b>Files</b> and drop your files on the page. Separatrix reads {FORMATS_READ}. To
          record its device, shot number and description too, use <b>Upload file</b>.
        </li>
        <li>Click its name. The signals that were recognised are drawn, one graph to a card.</li>
        <li>Press play on a profile or a map to watch it change, or move its slider.</li>
      </ol>

      <h2>Working with graphs</h2>
      <ul>
        <li>
          Drag to zoom, Shift-drag to pan, and double-click to reset. The wheel zooms with Ctrl
          held, or once the plot is clicked.
        </li>
        <li>
          <b>Customize Graphs</b> chooses the files, the graphs, their layout and their style.
          Select a simulation's output and a measured shot to compare them on the same axes.
        </li>
        <li>
          <b>Formula</b> computes a graph from others, and a card's menu makes spectrograms and
          cuts. <b>Views</b> saves the page under a name.
        </li>
        <li>If a signal was not recognised, map its dataset to a graph from that graph's card.</li>
        <li>
          The page's address describes the view. Send it to a colleague to show them the same.
        </li>
      </ul>

      <h2>Simulating</h2>
      <p>
        <b>Simulations</b> runs a discharge on a digital replica of a tokamak: choose a machine and
        a preset, edit the input, and start. The output appears in <b>Files</b>.{' '}
        <b>Replica Builder</b> draws the coils, vessel and limiter of a machine of your own.
      </p>

      <h2>Notebooks</h2>
      <p>
        <b>Jupyter</b> runs Python with this workspace's data at hand. <b>Open in notebook</b>, in a
        file's menu, starts one that reads that file. Members share a workspace's notebooks.
      </p>

      <h2>Sharing a workspace</h2>
      <p>
        The cog beside the workspace's name opens its menu. <b>Collaborators</b> creates an invite
        link, which admits one person within a month. <b>Public access</b> lets anyone with the link
        read the workspace, without an account.
      </p>
      <ul>
        {ROLES.map((role) => (
          <li key={role}>
            <b>{ROLE_DETAILS[role].label}.</b> {ROLE_DETAILS[role].description}
          </li>
        ))}
      </ul>

      <h2>From your own programs</h2>
      <p>
        Create a key under <b>API keys</b> in the workspace's menu. It is shown once, reaches this
        workspace alone, and has your role in it. The API reference lists every call.
      </p>
    </>
  );
}
