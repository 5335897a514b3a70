# Relations from outside medicine, so that the proposer learns to read any schema.
# Model-written. {h} is the head's name, {t} the tail's; (a|b) picks one, (a|) is optional.

directed:
  head: person
  tail: film
  verbs: ["directed", "director of", "directs"]
  reverse_verbs: ["directed by", "has director"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["direct {t}", "be the director of {t}", "have a directing credit (on|for) {t}"]
  backward: ["be directed by {h}", "have {h} as (the|a) director", "be a film by {h}"]
  heads: ["directors of {t}"]
  tails: ["(films|movies) directed by {h}"]
  ask_heads: ["Who (directed|was behind the camera on) {t}?"]
  ask_tails: ["What has {h} directed?"]
  ask_whether: ["Did {h} direct {t}?"]

acted_in:
  head: person
  tail: film
  verbs: ["acted in", "stars in", "appears in"]
  reverse_verbs: ["has cast member", "stars"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["act in {t}", "star in {t}", "have a (role|part) in {t}", "be in the cast of {t}"]
  backward: ["star {h}", "feature {h}", "have {h} in the cast"]
  heads: ["(actors in|cast members of|stars of) {t}"]
  tails: ["(films|movies) (starring|featuring) {h}"]
  ask_heads: ["Who (was|played|acted) in {t}?"]
  ask_tails: ["What (films|movies) has {h} (been|appeared) in?"]
  ask_whether: ["Was {h} in {t}?"]

works_for:
  head: person
  tail: company
  verbs: ["works for", "employed by", "works at"]
  reverse_verbs: ["employs", "has employee"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["work (for|at) {t}", "be employed (by|at) {t}", "have a job (at|with) {t}"]
  backward: ["employ {h}", "be the employer of {h}", "have {h} on the (staff|payroll)"]
  heads: ["(employees|staff members) of {t}"]
  tails: ["employers of {h}"]
  ask_heads: ["Who works (at|for) {t}?"]
  ask_tails: ["Where does {h} work?"]
  ask_whether: ["Is {h} a {t} employee?"]

founded:
  head: person
  tail: company
  verbs: ["founded", "founder of"]
  reverse_verbs: ["founded by", "has founder"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be (a|the) (founder|co-founder) of {t}", "have a founding role (at|in) {t}",
    "be credited with (founding|starting) {t}"]
  backward: ["be (founded|started|established) by {h}", "have {h} as a founder"]
  heads: ["founders of {t}"]
  tails: ["(companies|firms) (founded|started) by {h}"]
  ask_heads: ["Who (founded|started|set up) {t}?"]
  ask_tails: ["(What|Which) (company|businesses) did {h} (found|start)?"]
  ask_whether: ["Did {h} (found|start|set up) {t}?"]

owns:
  head: company
  tail: company
  verbs: ["owns", "parent company of", "has subsidiary"]
  reverse_verbs: ["owned by", "subsidiary of"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["own {t}", "be the (parent company|owner) of {t}", "have {t} as a subsidiary"]
  backward: ["be owned by {h}", "be a subsidiary of {h}", "belong to {h}"]
  heads: ["(owners|parent companies) of {t}"]
  tails: ["(subsidiaries of|companies owned by) {h}"]
  ask_heads: ["Who owns {t}?"]
  ask_tails: ["What does {h} own?"]
  ask_whether: ["Is {t} (one of|among) the subsidiaries of {h}?"]

headquartered:
  head: company
  tail: city
  verbs: ["headquartered in", "based in", "has headquarters in"]
  reverse_verbs: ["headquarters of", "hosts"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be (headquartered|based) in {t}", "have (headquarters|a head office) in {t}", "be run from {t}"]
  backward: ["be home to {h}", "host the (headquarters|head office) of {h}"]
  heads: ["(companies|firms) (based|headquartered) in {t}"]
  tails: ["(headquarters locations|home cities) of {h}"]
  ask_heads: ["Who has their head office in {t}?"]
  ask_tails: ["Where is {h} (based|headquartered)?"]
  ask_whether: ["Is the (head office|HQ) of {h} in {t}?"]

city_in:
  head: city
  tail: country
  verbs: ["located in", "city in", "lies in"]
  reverse_verbs: ["contains", "has city"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be (located|situated|) in {t}", "lie in {t}", "be a (city|town) (in|of) {t}"]
  backward: ["contain {h}", "be the country of {h}", "be home to {h}"]
  heads: ["(cities|towns) (in|of) {t}"]
  tails: ["countries containing {h}"]
  ask_heads: ["What (cities|towns) does {t} have?"]
  ask_tails: ["(Where|In which country) is {h}?"]
  ask_whether: ["(Would|Will) I find {h} in {t}?"]

borders:
  head: country
  tail: country
  verbs: ["borders", "shares a border with", "adjacent to"]
  reverse_verbs: ["bordered by"]
  weight: 1
  read_as: []
  symmetric: true
  forward: ["border {t}", "share a (border|frontier) with {t}", "be (next|adjacent) to {t}"]
  backward: ["be bordered by {h}", "be a (neighbour|neighbor) of {h}"]
  heads: ["(neighbours of|neighbors of|countries bordering) {t}"]
  tails: ["{h}'s (neighbours|neighboring countries)"]
  ask_heads: ["What (borders|lies next to) {t}?"]
  ask_tails: ["What does {h} border (on|)?"]
  ask_whether: ["Are {h} and {t} neighbours?"]

flows_through:
  head: river
  tail: country
  verbs: ["flows through", "runs through", "crosses"]
  reverse_verbs: ["crossed by", "has river"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["flow through {t}", "run (through|across) {t}", "cross {t}"]
  backward: ["be crossed by {h}", "lie (on|along) the {h}"]
  heads: ["rivers (in|of|crossing) {t}"]
  tails: ["countries (along|crossed by) the {h}"]
  ask_heads: ["What (flows|runs) through {t}?"]
  ask_tails: ["Where does the {h} (flow|run)?"]
  ask_whether: ["Does the {h} pass through {t}?"]

cites:
  head: paper
  tail: paper
  verbs: ["cites", "references", "refers to"]
  reverse_verbs: ["cited by", "referenced by"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["cite {t}", "reference {t}", "list {t} in the (references|bibliography)"]
  backward: ["be (cited|referenced) (by|in) {h}", "appear in the (references|bibliography) of {h}"]
  heads: ["(papers|articles) (citing|that cite) {t}"]
  tails: ["(references of|papers cited by|works cited in) {h}"]
  ask_heads: ["Who (cites|has cited) {t}?"]
  ask_tails: ["What does {h} cite?"]
  ask_whether: ["Is there a citation of {t} in {h}?"]

published_in:
  head: paper
  tail: journal
  verbs: ["published in", "appeared in"]
  reverse_verbs: ["publishes", "published"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be published (in|by) {t}", "appear in {t}", "be printed in {t}"]
  backward: ["publish {h}", "be the (journal|venue) of {h}", "carry {h}"]
  heads: ["(papers|articles) (in|published in|from) {t}"]
  tails: ["(publication venues of|journals carrying) {h}"]
  ask_heads: ["What has {t} published?"]
  ask_tails: ["Where (was|is) {h} published?"]
  ask_whether: ["Did {h} (come out|appear) in {t}?"]

has_ingredient:
  head: dish
  tail: ingredient
  verbs: ["has ingredient", "contains", "made with"]
  reverse_verbs: ["ingredient of", "used in"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["contain {t}", "be made (with|from) {t}", "call for {t}", "have {t} as an ingredient"]
  backward: ["be an ingredient (of|in) {h}", "go into {h}", "be (used in|needed for) {h}"]
  heads: ["(recipes|dishes) (with|using|containing) {t}"]
  tails: ["ingredients (of|for|in) {h}"]
  ask_heads: ["What can I (make|cook) with {t}?"]
  ask_tails: ["What (goes into|do I need to make|is in) {h}?"]
  ask_whether: ["(Is there|Do I need) {t} in {h}?"]
