-- Counts the elements of a class.
-- @param class text An IFC class
-- @param storey? text Only on this storey
return function(args)
  if args.storey then return #bim.elements_by_type{type = args.class, storey = args.storey} end
  return #bim.select(args.class)
end
