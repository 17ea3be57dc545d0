# What is read of schema.org markup.

# The types of residential projects.
projects: [ApartmentComplex, GatedResidenceCommunity, Residence]

# The types of businesses and other POIs, and the endings of more. Any item with opening hours is one too.
businesses: [Place, Restaurant, FoodEstablishment, Bakery, BarOrPub, Brewery, Winery, Hotel, Hostel, Motel, Resort, BedAndBreakfast,
  Campground, Pharmacy, Dentist, Physician, Hospital, Optician, VeterinaryCare, Library, Museum, Zoo, Aquarium, Park, ExerciseGym, DaySpa,
  Florist, School, Preschool, ChildCare, TouristAttraction, CivicStructure, PlaceOfWorship, BankOrCreditUnion, AutoRepair, AutoDealer]
endings: [Business, Store, Shop, Restaurant, Salon, Clinic, Club, Center, Station, Theater, Gallery]

# These are a page's publisher or an offer, whatever else they have.
ignored: [RealEstateAgent, HomeAndConstructionBusiness, GeneralContractor, NewsMediaOrganization, Event, ContactPoint]

# The properties of a page or a list that hold what it is about.
nested: ["@graph", mainEntity, about, itemListElement, item, location]

# The properties that state each field, best first.
properties:
  name: [name]
  alias: [alternateName]
  parent: [containedInPlace, containedIn]
  location: [geo]
  address: [address]
  postcode: [address]
  phone: [telephone]
  opening_hours: [openingHoursSpecification, openingHours]
  cuisine: [servesCuisine]
  rooms: [numberOfRooms]
  stars: [starRating]
  units: [numberOfAccommodationUnits]
