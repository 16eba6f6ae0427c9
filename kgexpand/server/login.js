// Store the login in this page's fragment where Neo4j Browser looks for one, then go on to Browser.
const id = "$$discovery";
const login = { ...JSON.parse(decodeURIComponent(location.hash.slice(1))), id, authEnabled: true };
localStorage.setItem("neo4j.connections", JSON.stringify({ allConnectionIds: [id], connectionsById: { [id]: login } }));
location.replace("./" + location.search);
