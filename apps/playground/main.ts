import { Random } from "../../shared/support/random.ts";
import { createClient, type ModelList } from "../library/client.ts";
import { CATALOGUE } from "./catalogue.ts";
import { announce, byId } from "./dom.ts";
import { clearInstanceOptions, describeMethod, form, listChoices, listModels, readForm } from "./form.ts";
import { SERVICE_URL } from "./solve.ts";
import { currentSource, type Source, setSource } from "./source.ts";
import { showView } from "./stage.ts";

const examples = byId<HTMLSelectElement>("example");
const picker = byId<HTMLInputElement>("file");
const dropCover = byId("drop-cover");
let models: ModelList["models"] = [];
/** Whether the instance is the user's own, which a change of problem must not throw away. */
let isOwn = false;
let generated = 0;

function run({ afresh = true } = {}): void {
  const { view, ...choices } = readForm();
  describeMethod();
  showView(view, { ...choices, source: currentSource() }, afresh);
}

/** On a phone the result lies above the controls. */
function runInSight(): void {
  run();
  if (byId("stage").offsetTop < form.offsetTop) byId("stage").scrollIntoView();
}

function load(source: Source, example = ""): void {
  setSource(source);
  clearInstanceOptions();
  examples.value = example;
  isOwn = source.fileName !== undefined;
}

function loadExample(name: string): void {
  load({ body: CATALOGUE[readForm().problem].examples[name]() }, name);
}

function changeProblem(): void {
  listChoices();
  listModels(models);
  if (isOwn) examples.value = "";
  else loadExample(examples.options[1].value);
}

async function loadFile(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    load({ body: new Uint8Array(await file.arrayBuffer()), fileName: file.name });
    runInSight();
  } catch {
    announce(`${file.name} cannot be read as a file.`);
  }
}

document.addEventListener("change", ({ target }) => {
  const { name, type } = target as HTMLInputElement;
  if (name === "problem") changeProblem();
  if (target === examples) {
    loadExample(examples.value);
    runInSight();
  }
  // What is typed waits for Solve.
  if (name && type !== "text") run({ afresh: name !== "view" });
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (document.activeElement === byId("size")) byId("generate").click();
  else runInSight();
});

byId("text").addEventListener("input", () => {
  isOwn = true;
  examples.value = "";
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});

byId("generate").addEventListener("click", () => {
  const size = byId<HTMLInputElement>("size");
  if (!size.reportValidity()) return;
  const generator = CATALOGUE[readForm().problem].generators[byId<HTMLSelectElement>("generator").value];
  load({ body: generator(size.valueAsNumber, new Random(++generated)) });
  runInSight();
});

byId("open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  loadFile(picker.files?.[0]);
  // Or else the same file, mended and opened again, would be no change.
  picker.value = "";
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dropCover.hidden = false;
});
dropCover.addEventListener("dragleave", () => {
  dropCover.hidden = true;
});
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dropCover.hidden = true;
  loadFile(event.dataTransfer.files[0]);
});

changeProblem();
run();
// A service that is down is reported by the solve above.
models = await createClient({ url: SERVICE_URL })
  .models()
  .catch(() => []);
listModels(models);
