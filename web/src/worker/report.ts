import { readLoneReport, type Screening } from "#core";
import { screener } from "./core";

/** How many of a verdict's sentences keep their working. Copying thousands would stall the page. */
const WITH_WORKING = 12;
/** How many keep their reasons. A critical result always does. */
const WITH_REASONS = 200;

export const reportHandlers = {
  readLoneReport,

  screen: (text: string): Screening => screener().screen(text),

  explain(text: string): Screening {
    const screening = screener().explain(text);
    for (const { evidence } of screening.assessments) {
      for (const [rank, sentence] of evidence.entries()) {
        const { why } = sentence;
        if (!why || rank < WITH_WORKING) continue;
        if (rank < WITH_REASONS || why.critical)
          sentence.why = { ...why, concepts: [], rules: [], terms: [] };
        else delete sentence.why;
      }
    }
    return screening;
  },
};
