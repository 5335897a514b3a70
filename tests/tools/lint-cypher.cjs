// Reads a JSON list of [query, parameters], and prints the errors that Neo4j's own parser finds in each.
const { lintCypherQuery } = require("@neo4j-cypher/language-support");

const ERROR = 1;
const queries = JSON.parse(require("fs").readFileSync(0, "utf8"));
const errors = queries.map(([text, parameters]) =>
  lintCypherQuery(text, { parameters })
    .diagnostics.filter((found) => found.severity === ERROR)
    .map((found) => found.message),
);
console.log(JSON.stringify(errors));
