// How many categories and edges into categories were made or renamed by hand.
MATCH (category:Category)
RETURN count(CASE WHEN coalesce(category.name <> category.derived_name, true) THEN 1 END)
     + sum(COUNT { (category)<-[edge:INSTANCE_OF|SUBCATEGORY_OF]-() WHERE edge.run IS NULL }) AS handmade
