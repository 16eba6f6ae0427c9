// Store the login in this page's fragment, and kgexpand's `queries` and style, where Neo4j Browser looks for them.
const stored = (name) => JSON.parse(localStorage.getItem(`neo4j.${name}`));
const store = (name, value) => localStorage.setItem(`neo4j.${name}`, JSON.stringify(value));

const id = "$$discovery";
const login = { ...JSON.parse(decodeURIComponent(location.hash.slice(1))), id, authEnabled: true };
store("connections", { allConnectionIds: [id], connectionsById: { [id]: login } });

// Filling in every relationship between the nodes drawn would bury the hierarchy.
const settings = { autoComplete: false, allowCrashReports: false, allowUserStats: false };
store("settings", { ...settings, ...stored("settings"), initCmd: queries.overview });

const folder = "kgexpand";
const favourites = Object.entries(queries).map(([name, query]) => (
  { id: `${folder}-${name}`, folder, content: `// ${name}\n${query}` }
));
const without = (list, ours) => (list ?? []).filter((item) => !ours.some((own) => own.id === item.id));
store("documents", [...without(stored("documents"), favourites), ...favourites]);
store("folders", [...without(stored("folders"), [{ id: folder }]), { id: folder, name: folder }]);

const node = (color, text, diameter, caption) => (
  { color, "border-color": color, "text-color-internal": text, diameter, caption }
);
const category = { ...node("#25609b", "#ffffff", "100px", "{name}"), "font-size": "15px" };
// The user's own changes to the style are kept.
store("grass", {
  node: { ...node("#a5abb6", "#ffffff", "50px", "<id>"), "border-width": "2px", "font-size": "10px" },
  relationship: {
    color: "#a5abb6", "shaft-width": "1px", "font-size": "8px", padding: "3px", caption: "<type>",
    "text-color-external": "#000000", "text-color-internal": "#ffffff",
  },
  "node.Category": category,
  "node.KnownCategory": category,
  "node.Instance": { ...node("#ffd98e", "#2a2c34", "88px", "{name}"), "font-size": "12px" },
  "node.Pattern": node("#a6dbb0", "#2a2c34", "65px", "{text}"),
  "node.Sentence": node("#e3e6ea", "#2a2c34", "80px", "{text}"),
  "node.HypernymLink": node("#d9c8ae", "#2a2c34", "50px", "{status}"),
  "node.Run": node("#c990c0", "#2a2c34", "50px", "{kind}"),
  "relationship.INSTANCE_OF": { caption: " " },
  "relationship.SUBCATEGORY_OF": { color: "#25609b", "shaft-width": "3px", caption: " " },
  ...stored("grass"),
});

location.replace("./");
