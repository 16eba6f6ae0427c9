place:
  country: [France, Japan, Brazil, Egypt, Denmark]
  US state: [Ohio, Texas, Maine, Oregon, Virginia]
  city: [Boston, Chicago, New Orleans, Paris, Berlin]
  river: [Mississippi River, Rio Grande, Potomac, Amazon, Columbia River]
government:
  department: [War Department, Treasury Department, Department of Agriculture, Department of Justice]
  commission: [Interstate Commerce Commission, Civil Service Commission, Federal Trade Commission]
  law: [Social Security Act, Clean Air Act, Civil Rights Act, Tariff Act]
Native American nation: [Cherokees, Sioux, Creeks, Seminoles, Apaches]
commodity: [wheat, cotton, coal, sugar, copper]
