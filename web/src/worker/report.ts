import { readLoneReport, type Screening } from "#core";
import { screener } from "./core";

/** How many of a verdict's sentences keep their working. Copying thousands would stall the page. */
const EXPLAINED = 12;

export const reportHandlers = {
  readLoneReport,

  explain(text: string): Screening {
    const screening = screener().explain(text);
    for (const { evidence } of screening.assessments) {
      for (const weaker of evidence.slice(EXPLAINED)) delete weaker.why;
    }
    return screening;
  },
};
