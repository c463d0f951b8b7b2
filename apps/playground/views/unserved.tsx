import type { JSX } from "preact";
import { counted } from "../../../shared/drawing/text.ts";
import type { Answer } from "../../library/client.ts";

const MOST_NAMED = 20;

/** The stops that a fleet leaves out, by their reasons. */
export function Unserved({ answer: { unserved } }: { answer: Answer<"vrp"> }): JSX.Element | null {
  if (unserved.length === 0) return null;
  const details = [...new Set(unserved.map(({ detail }) => detail))];
  const named = (wanted: string): string => {
    const ids = unserved.filter(({ detail }) => detail === wanted).map(({ id }) => id);
    return (
      ids.slice(0, MOST_NAMED).join(", ") +
      (ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : "")
    );
  };
  return (
    <section class="notice" aria-label="Stops left out">
      <h3>{counted(unserved.length, "stops")} left out</h3>
      <ul>
        {details.map((detail) => (
          <li key={detail}>
            <b>{named(detail)}.</b> {detail.replace("maxDuration", "“Longest route”")}
          </li>
        ))}
      </ul>
    </section>
  );
}
