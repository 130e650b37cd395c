import type { ICodeCellModel, MarkdownCell } from '@jupyterlab/cells';
import type { INotebookCellExecutor } from '@jupyterlab/notebook';
import type { Kernel } from '../kernel/kernel.ts';
import { batchOutputs } from './batching.ts';

async function runCode(model: ICodeCellModel, kernel: Kernel): Promise<boolean> {
  const code = model.sharedModel.getSource();
  model.sharedModel.transact(() => model.clearExecution(), false);
  if (!code.trim()) return true;
  model.trusted = false;
  model.executionState = 'running';

  const outputs = batchOutputs((output) => !model.isDisposed && model.outputs.add(output));
  const { count, ok } = await kernel.run(code, outputs.add);
  outputs.flush();
  if (model.isDisposed) return ok;
  model.executionCount = count;
  model.executionState = 'idle';
  return ok;
}

/** Sends cells straight to the Python in this browser, where JupyterLab would ask a server. */
export function cellExecutor(kernel: Kernel): INotebookCellExecutor {
  return {
    async runCell({ cell, onCellExecuted }) {
      if (cell.model.type === 'markdown') (cell as MarkdownCell).rendered = true;
      const success =
        cell.model.type !== 'code' || (await runCode(cell.model as ICodeCellModel, kernel));
      if (!cell.isDisposed) onCellExecuted({ cell, success });
      return success;
    },
  };
}
