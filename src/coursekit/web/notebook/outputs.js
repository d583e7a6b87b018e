// A saved widget is only the id of something in a kernel, and reopens as "model not found" once that kernel is gone.
// So the notebook is saved with the still or the question instead, and the id is put back if its kernel still lives.
const VIEW = "application/vnd.jupyter.widget-view+json";
const STATE = "application/vnd.jupyter.widget-state+json";
const PROMPT = "*Run the cells (Run ▸ Run All Cells) to bring this to life.*";

function atRest({ data: { [VIEW]: view, ...data }, metadata, ...output }) {
  const alt = (metadata["image/png"]?.alt ?? "").replace(/[[\]\s]+/g, " ");
  const still = data["image/png"] ? `![${alt}](data:image/png;base64,${data["image/png"].trim()})\n\n` : "";
  // An exercise has its own Markdown, and so has whatever was saved before.
  return { ...output, data: { "text/markdown": still + PROMPT, ...data }, metadata: { ...metadata, widget_view: view } };
}

export function saveWithoutWidgets(manager) {
  const notebook = manager.context?.model;
  if (!notebook?.cells) return;

  // JupyterLab has no hook for changing what is saved without changing what is shown.
  notebook.toJSON = () => {
    const json = Object.getPrototypeOf(notebook).toJSON.call(notebook);
    // "Save Widget State Automatically" stores enough to show a widget with no kernel.
    const stored = json.metadata.widgets?.[STATE]?.state ?? {};
    const needsKernel = ({ data }) => data?.[VIEW] && !stored[data[VIEW].model_id];
    const savedCell = (cell) => (cell.outputs ? { ...cell, outputs: cell.outputs.map((output) => (needsKernel(output) ? atRest(output) : output)) } : cell);
    return { ...json, cells: json.cells.map(savedCell) };
  };

  const { dirty } = notebook;
  for (const { outputs } of notebook.cells) {
    outputs?.toJSON().forEach((output, index) => {
      const view = output.metadata?.widget_view;
      if (view && !output.data[VIEW] && manager.has_model(view.model_id)) outputs.set(index, { ...output, data: { ...output.data, [VIEW]: view } });
    });
  }
  notebook.dirty = dirty;
}
