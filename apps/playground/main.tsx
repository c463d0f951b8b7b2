import { render } from "preact";
import { DropCover } from "./controls/files.tsx";
import { Form } from "./controls/form.tsx";
import { Problems } from "./controls/problems.tsx";
import { Reading } from "./controls/reading.tsx";
import { solve } from "./state/runs.ts";
import { restoreSession, saveSessionOnLeaving } from "./state/session.ts";
import { surveyEachChange } from "./state/survey.ts";
import { Result } from "./views/result.tsx";

restoreSession();
saveSessionOnLeaving();
surveyEachChange();
solve();

render(
  <>
    <Problems />
    <Result />
    <Form />
    <Reading />
    <DropCover />
  </>,
  document.getElementById("playground") as HTMLElement,
);
