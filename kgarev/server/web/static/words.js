// What the page calls each status, standing and verdict.

export const STATUSES = {
  answered: ["Answered", "recorded facts settle the question"],
  inferred: ["Inferred", "not recorded; predicted"],
  suggested: ["Suggested", "the evidence points this way, but does not settle it"],
  not_recorded: ["Not recorded", "the graph does not record what was asked, which does not make it false"],
  abstained: ["Abstained", "no answer is given"],
  unverified: ["Unverified", "the model's own choice; nothing supports it"],
};

export const STANDINGS = {
  supported: "✓ supported",
  suggested: "≈ suggested by an extracted source",
  predicted: "≈ predicted",
  literature: "≈ in the literature",
  contradicted: "✗ contradicted",
  not_recorded: "○ not recorded",
  unchecked: "? cannot be checked",
};

const REASONS = {
  absent: "not recorded",
  type_mismatch: "the relation does not join these types",
  recorded_negative: "recorded as false",
};

export const toneOf = ({ verdict, extracted }) => (extracted ? "suggested" : verdict);

export function verdictOf({ verdict, reason, extracted }) {
  if (extracted) return "suggested: recorded only in rows extracted from text by a machine";
  const others = { confirmed: "recorded", inferred: "not recorded; predicted", ungrounded: "not in the graph" };
  return REASONS[reason] ?? others[verdict];
}

// Rounding must not make a prediction look certain.
export function chanceOf({ probability }) {
  if (probability === null) return null;
  return probability > 0.99 ? "above 0.99" : probability < 0.01 ? "below 0.01" : probability.toFixed(2);
}

export const percent = (share) => `${Math.min(99, Math.round(share * 100))}%`;

export const tripletOf = ({ head, relation, tail }) => `${head.name} — ${relation.name} → ${tail.name}`;

// An ID may be unique only within its type.
export const typedId = ({ id, type }) => (id.includes("::") ? id : `${type}::${id}`);
